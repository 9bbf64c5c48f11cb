autocmd BufNewFile,BufRead *.faden set filetype=faden
