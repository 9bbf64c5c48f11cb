if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8
syntax case ignore

" Most keywords are one only where they are expected, so an item can be called `door`. Later matches win.
syntax match fadenOperator /\v<%(is%(\s+not)?\s+%(open|locked|lit|worn|on|off)|not|and|or|in|is|has|sees|visited|dark|at)>/
syntax match fadenConstant /\v<%(true|false|nowhere|player|here|self|noun[12]|_)>/
syntax match fadenName /\v<%(min|max|count)\ze\s*\(/
syntax match fadenNumber /\v<\d+%(d\d+)?>/
syntax match fadenConditional /\<if\>/
syntax match fadenKeyword /\v<%(with|to|about|through|toward|turns=|as|like|asks|inline|otherwise|once|else|from|seed|walls|win|lose)>/
syntax match fadenKeyword /\v%(["”“]\s+)@<=%(key|entry|holds|door|blocks)>/
syntax match fadenTrait /\v%(^\s+|,\s*)%(fixed|scenery|person|wearable|container|surface|openable|open|lockable|locked|light|lit|solid|proper|edible|switch%(\s+on)?|seat|vehicle|carried|worn)>/
syntax match fadenKeyword /\v^\s+%(start|language|author|id|carry|status|implicit|picture|sound|music|first|words|gender|forms|sight|maze|from|tile)>/
syntax match fadenKeyword /\v^\s+%(%(north|south)%(east|west)?|east|west|up|down|inside|outside)>/
syntax match fadenStatement /\v^\s*%(every\s+turn|whenever|choice|answer|elif|else|once|for|call|return|award|cancel|patrols|wanders|follows|cycle|back|continue|do|set|move|walk|step|undo|clear|error|missing|untranslated)>/
syntax match fadenStatement /\v^\s*%(on|before|after)>|\<-\>|-\>|→/ nextgroup=fadenName skipwhite
syntax match fadenDeclaration /\v^%(faden|story|include|messages|always|never|possible|allow\s+%(dead_ends|timing))>/
syntax match fadenDeclaration /\v^%(room|map|passage|page|ending|item|verb|topic|routine|const|define|region|kind|\s*var|\s+let)>/ nextgroup=fadenName skipwhite
syntax match fadenKeyword /\v^\s+row>/ nextgroup=fadenRow skipwhite
syntax match fadenName /\k\+/ contained
syntax match fadenComment /#.*/ contains=@Spell

syntax region fadenString start=/"/ skip=/\\./ end=/"/ oneline contains=@fadenText
syntax region fadenString start=/“/ skip=/\\./ end=/”/ oneline contains=@fadenText
syntax region fadenString start=/„/ skip=/\\./ end=/[“”]/ oneline contains=@fadenText
syntax region fadenRow start=/"/ skip=/\\./ end=/"/ oneline contained
syntax region fadenProse matchgroup=fadenDelimiter start=/^\s*|/ end=/$/ oneline contains=@fadenText

syntax cluster fadenText contains=fadenEscape,fadenBraces,@Spell
syntax match fadenEscape /\\[n\\"{*]/ contained
syntax match fadenBranch /\v<%(elif|else|end|list|any|first|bar)>/ contained
syntax region fadenBraces matchgroup=fadenDelimiter start=/{/ end=/}/ oneline contained
  \ contains=fadenBranch,fadenConditional,fadenOperator,fadenConstant,fadenNumber

highlight default link fadenBraces Identifier
highlight default link fadenBranch Conditional
highlight default link fadenComment Comment
highlight default link fadenConditional Conditional
highlight default link fadenConstant Constant
highlight default link fadenDeclaration Structure
highlight default link fadenDelimiter Delimiter
highlight default link fadenEscape SpecialChar
highlight default link fadenKeyword Keyword
highlight default link fadenName Function
highlight default link fadenNumber Number
highlight default link fadenOperator Operator
highlight default link fadenProse String
highlight default link fadenRow String
highlight default link fadenStatement Statement
highlight default link fadenString String
highlight default link fadenTrait StorageClass

let b:current_syntax = 'faden'
