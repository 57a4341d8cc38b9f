"""Where each file of a build lies, and the record that a build leaves."""
