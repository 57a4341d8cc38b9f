# Builds the site on every push, and publishes it with GitHub Pages.
# Switch it on once, under Settings > Pages > Source > GitHub Actions.
name: Publish the site

env:
  # Where refgen is installed from; it is not on PyPI. Either
  #   a git URL:                   git+https://example.org/refgen.git@COMMIT
  #   a wheel in this repository:  tools/refgen-1.0.0-py3-none-any.whl
  REFGEN: ""

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install refgen
        run: |
          if [ -z "$REFGEN" ]; then
            echo "::error::Set REFGEN in .github/workflows/pages.yml to refgen's git URL or wheel."
            exit 1
          fi
          python -m pip install "$REFGEN"
      - name: Install Pango, which sets the type in PDFs
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Check, build and verify
        run: refgen build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
