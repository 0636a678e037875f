local function await(what, holds)
  assert(vim.wait(60000, holds, 5), "gave up waiting for " .. what .. "\n" .. vim.inspect(vim.diagnostic.get()))
end

local function await_rules(rules)
  await(rules, function()
    return table.concat(vim.tbl_map(function(d) return d.code end, vim.diagnostic.get()), " ") == rules
  end)
end

local function await_place(file, line)
  await(file, function() return vim.fn.expand("%:t") == file and vim.api.nvim_get_current_line() == line end)
end

vim.cmd.edit("content/fr/bases/one.md")
await("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
local client = vim.lsp.get_clients()[1]

-- A finding comes with no save, on the right bytes.
local before, link = "e\u{301}🎓 ", "[deux](tw)"
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", before .. link .. " fin" })
await_rules("link-broken")
local found = vim.diagnostic.get()[1]
assert(found.lnum == 6 and found.col == #before and found.end_col == #before + #link, vim.inspect(found))

local function complete(label)
  vim.fn.cursor(7, 1)
  vim.fn.search(") fin")
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local item = vim.iter(client:request_sync("textDocument/completion", params, 60000, vim.api.nvim_get_current_buf()).result):find(function(i) return i.label == label end)
  vim.lsp.util.apply_text_edits({ assert(item, label).textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
end
complete("two.md")
await_rules("")
vim.cmd([[7s/) fin/#) fin/]])
complete("létat")

vim.fn.cursor(7, #before + 3)
vim.lsp.buf.definition()
await_place("two.md", "## L'état")
vim.cmd.buffer("one.md")
vim.fn.cursor(7, 1)
vim.lsp.buf.implementation()
await_place("first.md", "## More")

local fence = { "", "```hcl", "locals {", "  a = 1", "}", "```" }
vim.api.nvim_buf_set_lines(0, -1, -1, true, fence)
vim.cmd.buffer("one.md")
fence[4] = "  a=1"
vim.api.nvim_buf_set_lines(0, -1, -1, true, fence)
await_rules("hcl-format")
vim.fn.search("a=1")
vim.lsp.buf.code_action({ apply = true })
await_rules("")

vim.fn.cursor(7, #before + 3)
vim.lsp.buf.rename("deux")
await("the new file", function() return vim.uv.fs_stat("content/fr/bases/deux.md") ~= nil end)
vim.cmd.wall()

-- Once a later mistake shows alone, the rename has left none.
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", "[a](#nulle-part)" })
await_rules("link-anchor")
vim.cmd("qall!")
