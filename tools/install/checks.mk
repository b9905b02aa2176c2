# make test-install   installs the working tree, and tries the header, man page and completion
# make test-manual    runs the commands and programs that the manual shows
# make test-dist      builds and installs the last commit, from an archive and from a clone

.PHONY: test-install test-manual test-dist

test-install test-manual test-dist: test-%: web
	@tools/packages.sh install shipping
	@CC="$(CC)" CXX="$(CXX)" tests/$*.sh
