local server = {name = "kumiko", cmd = {vim.g.kumiko_path or "kumiko", "lsp"}}
if vim.lsp.start then
  vim.lsp.start(server)
else -- Neovim 0.7, as in Debian 12
  if not vim.lsp.get_client_by_id(vim.g.kumiko_client or 0) then
    vim.g.kumiko_client = vim.lsp.start_client(server)
  end
  vim.lsp.buf_attach_client(0, vim.g.kumiko_client)
end

vim.bo.commentstring = "// %s"
vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
vim.keymap.set("n", "K", vim.lsp.buf.hover, {buffer = true})
vim.keymap.set("n", "gd", vim.lsp.buf.definition, {buffer = true})
