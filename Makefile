# tasks.py has the commands, so that they also run where there is no make.
PYTHON ?= python3

.PHONY: site serve test test-thorough mutants lint bench catalogue

site serve test test-thorough mutants lint bench catalogue:
	$(PYTHON) tasks.py $@ $(OPTIONS) $(ONLY)
