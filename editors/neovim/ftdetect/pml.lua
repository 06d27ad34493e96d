-- Neovim would take a .pml file for Promela.
vim.api.nvim_create_autocmd({"BufRead", "BufNewFile"}, {pattern = "*.pml", command = "set filetype=pml"})
