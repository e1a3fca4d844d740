PREFIX  ?= /usr/local
VERSION ?= 4.0.0
# Where an invitation tells its reader to get ldb.
DOWNLOAD ?=
# The default of boardurl: where the board to tap is published.
BOARD ?=
# The client id for Microsoft's sign-in.
MSCLIENT ?=

export CGO_ENABLED = 0
BUILD = go build -trimpath -ldflags '-s -w -X main.version=$(VERSION) -X main.download=$(DOWNLOAD) -X main.board=$(BOARD) \
	-X main.msclient=$(MSCLIENT)'
ROOT = $(DESTDIR)$(PREFIX)
ZSHDIR ?= share/zsh/site-functions
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 freebsd-amd64
DEBARCH ?= amd64

.PHONY: ldb test test-mail test-page test-windows fuzz demo-club install install-docs dist archives zips deb clean

ldb:
	$(BUILD) -o ldb ./cmd/ldb

test:
	go test ./...

# Needs root, and the servers that "testdata/tools/mailserver.sh install" installs.
test-mail:
	dir=$$(mktemp -d) && trap 'testdata/tools/mailserver.sh stop $$dir; rm -rf $$dir' EXIT && \
	testdata/tools/mailserver.sh start $$dir 21430 && \
	LDB_MAIL_DIR=$$dir go test -count=1 -run TestRealMail ./cmd/ldb

# The board page: its lint, types and rules, and a match in Chromium. Needs Node 20 and /usr/bin/chromium.
WEB = .ci/web
test-page: ldb
	npm ci --prefix $(WEB) --no-audit --no-fund
	$(WEB)/node_modules/.bin/eslint -c $(WEB)/eslint.config.js internal $(WEB)/*.js
	$(WEB)/node_modules/.bin/tsc -p $(WEB)
	LDB=$(CURDIR)/ldb node --test $(WEB)/*.test.js

# The Windows build under Wine, against the Linux one. Needs wine64, binutils-mingw-w64-x86-64 and jq.
test-windows:
	testdata/tools/windows.sh

# Every fuzzer in turn. Minimising is cut short, or it would take all of their time.
FUZZTIME ?= 2m
fuzz:
	grep -r -o '^func Fuzz[A-Za-z]*' internal --include='*_test.go' | while IFS=': ' read -r file _ name; do \
		go test ./$$(dirname $$file) -run - -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; \
	done

demo-club:
	@dir=$$(mktemp -d) && LDB_DEMO_DIR=$$dir go test -count=1 -run TestDemo ./internal/club/site >$$dir/log || { cat $$dir/log; exit 1; }; \
	echo "The club's pages: $$dir/pages/index.html" && echo "Sample mails:     $$dir/mail" && \
	echo "A board to tap:   the picture in $$dir/mail/turn.html"

install: ldb install-docs
	install -d "$(ROOT)/bin"
	install -m 755 ldb "$(ROOT)/bin/ldb"

install-docs:
	install -d "$(ROOT)/share/man/man1" "$(ROOT)/share/doc/ldb" "$(ROOT)/$(ZSHDIR)" \
		"$(ROOT)/share/bash-completion/completions" "$(ROOT)/share/fish/vendor_completions.d"
	install -m 644 docs/ldb.1 "$(ROOT)/share/man/man1/"
	sed 's|docs/||g' README.md >"$(ROOT)/share/doc/ldb/README.md"
	install -m 644 LICENSE docs/*.md docs/*.txt docs/*.png "$(ROOT)/share/doc/ldb/"
	install -m 644 docs/completions/ldb.bash "$(ROOT)/share/bash-completion/completions/ldb"
	install -m 644 docs/completions/_ldb "$(ROOT)/$(ZSHDIR)/"
	install -m 644 docs/completions/ldb.fish "$(ROOT)/share/fish/vendor_completions.d/"

dist: archives zips deb
	cd dist && sha256sum ldb* >SHA256SUMS

archives:
	for p in $(PLATFORMS); do \
		d=ldb-$(VERSION)-$$p && \
		$(MAKE) -s install-docs DESTDIR=dist/$$d PREFIX= && \
		GOOS=$${p%-*} GOARCH=$${p#*-} $(BUILD) -o dist/$$d/bin/ldb ./cmd/ldb && \
		tar -C dist -czf dist/$$d.tar.gz $$d && rm -r dist/$$d || exit 1; \
	done

zips:
	for arch in amd64 arm64; do \
		d=ldb-$(VERSION)-windows-$$arch && mkdir -p dist/$$d/docs && \
		cp README.md LICENSE dist/$$d && cp docs/*.md docs/*.png dist/$$d/docs && \
		GOOS=windows GOARCH=$$arch $(BUILD) -o dist/$$d/ldb.exe ./cmd/ldb && \
		(cd dist && rm -f $$d.zip && zip -qr $$d.zip $$d) && rm -r dist/$$d || exit 1; \
	done

deb:
	$(MAKE) -s install-docs DESTDIR=dist/deb PREFIX=/usr ZSHDIR=share/zsh/vendor-completions
	GOOS=linux GOARCH=$(DEBARCH) $(BUILD) -o dist/deb/usr/bin/ldb ./cmd/ldb
	gzip -9nf dist/deb/usr/share/man/man1/ldb.1
	mv dist/deb/usr/share/doc/ldb/LICENSE dist/deb/usr/share/doc/ldb/copyright
	install -d dist/deb/DEBIAN
	printf '%s\n' 'Package: ldb' 'Version: $(VERSION)' 'Architecture: $(DEBARCH)' 'Section: games' \
		'Priority: optional' 'Depends: ca-certificates' 'Conflicts: rocksdb-tools' \
		'Maintainer: The ldb authors' 'Description: backgammon by mail, in the terminal' \
		' Correspondence backgammon with no server. A guest who has only a mail app trusts' \
		' the dice of the host; ldb on both sides, or a club, removes that.' \
		' It cannot be installed beside rocksdb-tools, which also has a /usr/bin/ldb.' >dist/deb/DEBIAN/control
	dpkg-deb --root-owner-group --build dist/deb dist/ldb_$(VERSION)_$(DEBARCH).deb
	rm -r dist/deb

clean:
	rm -rf ldb dist
