import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Command } from 'commander'
import { expect, it } from 'vitest'
import { packageRoot } from '../main/paths.ts'

const FENCE = /^```[\s\S]*?^```/gm
const CODE = /`([^`\n]+)`/g

const under = (folder) => readdirSync(join(packageRoot, folder), { recursive: true }).map((name) => join(folder, name))
const PAGES = [...readdirSync(packageRoot), ...under('docs'), ...under('datasets')].filter((name) => /\.md$/.test(name))

const read = (page) => readFileSync(join(packageRoot, page), 'utf8')
const proseOf = (page) => read(page).replace(FENCE, '')
const allOf = (pattern, text) => Array.from(text.matchAll(pattern), (match) => match.at(-1))

/** As GitHub makes them. */
const anchorsOf = (page) =>
  allOf(/^#+ (.+)$/gm, proseOf(page)).map((heading) =>
    heading
      .replace(/\]\(.*?\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )

it('has no relative link or anchor that leads nowhere', () => {
  const links = PAGES.flatMap((page) =>
    allOf(/\]\((?!\w+:)([^)\s]+)\)/g, proseOf(page).replace(CODE, '')).map((link) => [page, link]),
  )
  const broken = links.filter(([page, link]) => {
    const [file, anchor] = link.split('#')
    const target = file ? join(dirname(page), file) : page
    return !existsSync(join(packageRoot, target)) || (anchor && !anchorsOf(target).includes(anchor))
  })
  expect(links).not.toEqual([])
  expect(broken).toEqual([])
})

const program = new Command('pagewalk').version('1')
const commands = import.meta.glob('../main/cli/commands/*.ts', { import: 'register', eager: true })
for (const register of Object.values(commands)) register(program)

const subcommand = (command, name) => command.commands.find((each) => each.name() === name)
/** With those of its subcommands, one of which may be the default. */
const optionsOf = (command) => [
  '--help',
  ...command.options.map(({ long }) => long),
  ...command.commands.flatMap(optionsOf),
]

/** What `pagewalk LINE` names that does not exist. */
function unknownIn(line) {
  const words = line.split(/\s+/)
  if (/^[a-z]+$/.test(words[0]) && !subcommand(program, words[0])) return [words[0]]
  const command = words.reduce((parent, word) => subcommand(parent, word) ?? parent, program)
  return allOf(/(?<![\w-])--[a-z-]+/g, line).filter((option) => !optionsOf(command).includes(option))
}

it('shows no command or option that does not exist', () => {
  // The changelog also names what is gone.
  const lines = PAGES.filter((page) => page !== 'CHANGELOG.md').flatMap((page) => [
    ...allOf(/(?:^|[ `])pagewalk ([^`#>|&;\n]+)/gm, read(page)),
    ...allOf(CODE, proseOf(page)).filter((code) => subcommand(program, code.split(' ')[0])),
    ...allOf(/^\| (`--.*?) \|/gm, proseOf(page)),
  ])
  expect(lines).not.toEqual([])
  expect(lines.flatMap((line) => unknownIn(line).map((word) => `${word} in ${line}`))).toEqual([])
})
