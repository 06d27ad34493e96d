" Neovim reads no TextMate grammar, so this follows editors/vscode/pml.tmLanguage.json.
syntax match Function /\<[a-z_]\w*\ze\s*(/
syntax match Constant /\<\u\w*/
syntax match Number /\<\d\+\(\.\d\+\)\?\([eE][-+]\?\d\+\)\?/
syntax match Statement /\<\(auxiliary\|columns\|const\|define\|domain\|factor\|features\|global\|gold\|hidden\|include\|index\|latent\|layer\|observed\|predicate\|stage\|task\|training\|type\|weight\|without\|world\)\>\(\s*[(),;]\)\@!/
syntax match Keyword /\<\(at\|exists\|forall\|in\|like\|matches\|times\)\>[(),;]\@!/
syntax keyword Keyword acyclic add false for if inf true undefined
syntax keyword Type Double Int
syntax match String /"[^"]*"\?\|'[^']*'\?/
syntax match Comment "//.*"
syntax region Comment start="/\*" end="\*/"
let b:current_syntax = "pml"
