# What a user sees, in every tab alike.
USER_TESTS = \
	%D%/ssh.sh \
	%D%/readme.sh \
	%D%/manual_keys.sh \
	%D%/slow_link.sh
EXTRA_DIST += $(USER_TESTS) %D%/routes.sh

if HAVE_CMOCKA
check_PROGRAMS += tests/tab/test_every_page
EXTRA_PROGRAMS += %D%/relay
check_DATA = %D%/relay$(EXEEXT)
TESTS += $(USER_TESTS)
endif
