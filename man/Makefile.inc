nodist_man_MANS = %D%/kibitzer.1
CLEANFILES += %D%/kibitzer.1
EXTRA_DIST += %D%/kibitzer.1.in %D%/kibitzer.bash doc

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	$(INSTALL_DATA) $(srcdir)/doc/* "$(DESTDIR)$(docdir)"
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) $(srcdir)/%D%/kibitzer.bash "$(DESTDIR)$(completiondir)/kibitzer"

uninstall-local:
	for page in $(srcdir)/doc/*; do rm -f "$(DESTDIR)$(docdir)/$${page##*/}"; done
	rm -f "$(DESTDIR)$(completiondir)/kibitzer"

# The program writes its own reference, which goes into the template.
%D%/kibitzer.1: %D%/kibitzer.1.in kibitzer$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./kibitzer help --roff >$@.reference && \
	sed '/" The reference, from the command table:$$/r $@.reference' \
	    $(srcdir)/%D%/kibitzer.1.in >$@.tmp && rm $@.reference && mv $@.tmp $@
