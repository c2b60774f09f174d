export CGO_ENABLED := 0
# The seed of the property tests. 0 picks a new one each time.
export RAPID_SEED ?= 1

TAG     := $(shell git describe --tags --dirty 2>/dev/null)
COMMIT  := $(shell git rev-parse --short HEAD 2>/dev/null)
LDFLAGS := -s -w -X main.tag=$(TAG) -X main.commit=$(COMMIT)
# The first Python that has NumPy.
export PYTHON ?= $(shell for p in python3 /usr/bin/python3; do $$p -c 'import numpy' 2>/dev/null && echo $$p && break; done)

.PHONY: build run test test-go test-python race purego lint lint-python lint-js releases cross fuzz bench dist clean

build:
	go build -trimpath -ldflags '$(LDFLAGS)' -o bin/hoptable ./cmd/hoptable

# Builds two tables in out/: the full classic puzzle, which it asks and verifies, and the roads of a made-up town.
run: build
	@mkdir -p out
	bin/hoptable build --force -o out/classic.hop
	bin/hoptable query -t out/classic.hop --path 5 17
	printf '0 100000\n100000 0\n15964 89498\n' | bin/hoptable query -t out/classic.hop --format csv
	awk 'BEGIN { for (i = 0; i < 1000000; i++) print int(rand() * 100000), int(rand() * 100000) }' > out/pairs.txt
	bin/hoptable query -t out/classic.hop -i out/pairs.txt --stats > out/answers.txt
	bin/hoptable verify out/classic.hop
	@echo
	bin/hoptable build --force --graph docs/town.osm -o out/town.hop
	bin/hoptable query -t out/town.hop --format csv --explain 50.000,-4.010 50.004,-4.003
	@echo
	@echo 'To look at both tables, run this, and open the URL that it prints in a browser:'
	@echo '  bin/hoptable serve -t out/town.hop -t out/classic.hop'

test: test-go test-python

test-go:
	go test ./...
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || \
	  echo 'skipped the tests of the page: Chromium is not on the PATH'

test-python: build
	@python='$(PYTHON)'; if [ -z "$$python" ]; then echo 'skipped the Python tests: no python3 has NumPy'; else \
	  cd scripts/python && HOPTABLE='$(CURDIR)/bin/hoptable' "$$python" -B -m unittest discover -s tests; fi

# The race detector is the one thing that needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -short ./...

purego:
	go test -tags purego -short ./internal/simd ./cmd/hoptable/internal/input/pairs ./internal/band ./internal/search ./bfs/... ./table/...

lint:
	@unformatted=$$(gofmt -l */); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	go tool -modfile=.ci/lint.mod golangci-lint run

# It needs ruff and mypy, and NumPy where mypy can see it.
lint-python:
	ruff check --no-cache --config scripts/python/pyproject.toml scripts
	ruff format --no-cache --config scripts/python/pyproject.toml --check scripts
	cd scripts/python && mypy --cache-dir /dev/null hoptable

# It needs Node and npm, which installs ESLint and TypeScript's checker into .ci/js.
lint-js: .ci/js/node_modules
	.ci/js/node_modules/.bin/eslint --config .ci/js/eslint.config.js --max-warnings 0 .
	.ci/js/node_modules/.bin/tsc --project .ci/js

.ci/js/node_modules: .ci/js/package-lock.json
	cd .ci/js && npm ci --ignore-scripts --no-audit --no-fund

# Runs the examples of each release, which it takes from git.
releases:
	.ci/releases

cross:
	GOARCH=386 go vet ./...
	GOOS=windows go vet ./...
	GOOS=darwin GOARCH=arm64 go vet ./...

FUZZTIME ?= 1m
fuzz:
	scripts/fuzz.sh $(FUZZTIME)

# docs/performance.md describes the variables, which may all be left out.
bench: build
	@go run ./scripts/bench -only '$(ONLY)' -data '$(DATA)' -search '$(SEARCH)' \
	  -baseline '$(BASELINE)' -pandana '$(PANDANA)' $(if $(QUICK),-quick)

dist:
	rm -rf dist
	go run ./scripts/dist -version '$(or $(TAG),$(COMMIT),dev)' -ldflags '$(LDFLAGS)'

clean:
	rm -rf bin dist out .ci/js/node_modules
