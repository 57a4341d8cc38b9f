"""Cuts measured cards into pieces and places them on paper, without WeasyPrint."""
