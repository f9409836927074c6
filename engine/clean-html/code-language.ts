import type { Page, PageNode } from '../page/page.ts'

/** For places that may as well hold a theme, or the language of the prose. */
const WELL_KNOWN = new Set(
  (
    'bash c c# c++ clojure cmake console cpp csharp css dart diff dockerfile elixir elisp erlang fortran go graphql ' +
    'groovy haskell html ini java javascript js json jsx julia kotlin latex lisp lua makefile markdown matlab nginx ' +
    'objc ocaml perl php powershell py pycon python python3 r rb ruby rust scala scheme scss sh shell sql swift toml ' +
    'ts tsx typescript xml yaml yml zig zsh'
  ).split(' '),
)
const NO_LANGUAGE = /^(none|default|plain(text)?|text|txt|undefined|auto|generic)$/
const STATING_ATTRIBUTE = /^(data-([\w-]+-)?lang(uage)?|language)$/
const STATING_CLASS = /(?:^|\s)(?:(?:mw-highlight-)?lang(?:uage)?[-:]|brush:\s*|highlight-source-)([\w+#-]+)/

export function isLanguageName(text: string): boolean {
  return WELL_KNOWN.has(text.toLowerCase())
}

function namedBy({ attrs }: PageNode, isWrapper: boolean): string | undefined {
  const classes = attrs.class?.toLowerCase() ?? ''
  const attribute = Object.keys(attrs).find((name) => STATING_ATTRIBUTE.test(name) && attrs[name])
  const stated = (attribute ? attrs[attribute] : STATING_CLASS.exec(classes)?.[1])?.toLowerCase()
  if (stated && /^[\w+#.-]{1,24}$/.test(stated) && !(isWrapper && /^\w\w(-\w\w)?$/.test(stated))) return stated
  const bare = isWrapper && !/code|highlight|syntax|src/.test(classes) ? [] : classes.split(/\s+/)
  const names = [stated, attrs.lang, ...bare.map((name) => name.replace(/^(highlight|src|code|sh)[-_]/, ''))]
  return names.find((name) => name && isLanguageName(name))?.toLowerCase()
}

/** The programming language that a code box, its first elements or its wrappers name. */
export function codeLanguage({ nodes }: Page, box: number, wrappers: number[]): string | undefined {
  const inner = nodes.slice(box, nodes[box].end).filter(({ tag }, at) => at === 0 || tag === 'pre' || tag === 'code')
  const names = [
    ...inner.slice(0, 4).map((node) => namedBy(node, false)),
    ...wrappers.map((id) => namedBy(nodes[id], true)),
  ]
  return names.find((name) => name && !NO_LANGUAGE.test(name))
}
