"""The one reader of tables as people have them, for the loader, `compare` and `import`."""
