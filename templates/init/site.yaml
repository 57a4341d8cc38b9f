title: My rule references
language: en
# Once the site is hosted, its address here adds a sitemap and link previews.
# url: https://example.github.io/my-aids/
