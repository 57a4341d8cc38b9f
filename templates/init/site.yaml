title: My rule references
language: en
# A box on each game's index that finds any word. It is the site's only script.
search: yes
# Once the site is hosted, its address here adds a sitemap and link previews.
# url: https://example.github.io/my-aids/
