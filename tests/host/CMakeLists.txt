faden_test(host USES host)
