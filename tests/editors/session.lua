-- Edits a formula file as a user would, and prints what Neovim then knows.
local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "no " .. what)
end
local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "mx", false)
end
local function go_to(word)
  vim.fn.search(word, "w")
end
local seen = {}

vim.cmd("edit mine.pml")
wait("mistake", function() return #vim.diagnostic.get(0) > 0 end)
local mistake = vim.diagnostic.get(0)[1]
seen.marked = vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col)
seen.colour = vim.fn.synIDattr(vim.fn.synID(2, 1, true), "name")

vim.cmd("%s/ヺ/ヲ/")
wait("end of the mistake", function() return #vim.diagnostic.get(0) == 0 end)

go_to("particle")
press("K")
wait("hover", function() return #vim.api.nvim_list_wins() > 1 end)
local float = vim.api.nvim_list_wins()[2]
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, 1, true)[1]
vim.api.nvim_win_close(float, true)

go_to("ヲ")
local place = vim.lsp.util.make_position_params(0, "utf-16")
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 60000))
seen.choices = vim.tbl_map(function(item) return item.label end, answer.result)

go_to("role")
press("gd")
wait("jump", function() return vim.fn.expand("%:t") ~= "mine.pml" end)
seen.definition = {vim.fn.expand("%:t"), vim.fn.expand("<cword>")}

io.stdout:write(vim.fn.json_encode(seen))
