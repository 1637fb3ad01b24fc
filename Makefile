BIN := .venv/bin
LOGS := specs/francis-drake/logs
SCRIPTS := templates/web/static/*.js templates/report/*.js
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno

.PHONY: demo test bench

demo:
	@sh .ci/setup
	$(BIN)/ruleloom build
	$(BIN)/ruleloom check $(LOGS)/legal.log
	@echo "$(BIN)/ruleloom check $(LOGS)/illegal.log"
	@# This log breaks a rule, so 1 is the right exit status.
	@$(BIN)/ruleloom check $(LOGS)/illegal.log; test $$? -eq 1
	@echo "The PDFs are in output/."

# `make test ALL=1` runs every case of the slow tests, of which the rest is a sample.
test:
	@sh .ci/setup dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(DENO) lint --rules-include=eqeqeq,no-eval,no-throw-literal $(SCRIPTS)
	$(DENO) fmt --check --line-width=120 $(SCRIPTS)
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist worksteal $(if $(ALL),--every-case)

# `make bench PGN=FILE` times an archive of your own, and ONLY="jobs printing" picks parts.
bench:
	@sh .ci/setup bench
	$(BIN)/python tests/bench/run.py $(PGN) $(if $(ONLY),--only $(ONLY))
