import { type Command, Option } from 'commander'
import { UserError } from '../../../engine/errors.ts'
import type { Page } from '../../../engine/page/page.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { pathFinder } from '../../../engine/page/paths.ts'
import { closest } from '../../../engine/page/tree.ts'
import { destinationsOf, holdingOf, nameOf } from '../../../engine/webs/hpt.ts'
import { HptlError } from '../../../engine/webs/hptl/problem.ts'
import { readHptl } from '../../../engine/webs/hptl/read.ts'
import { hptlSchema } from '../../../engine/webs/hptl/schema.ts'
import { writeHptl } from '../../../engine/webs/hptl/write.ts'
import { createTemplate } from '../../../engine/webs/mark.ts'
import { ALGORITHMS, type Algorithm } from '../../../engine/webs/relocate/locate.ts'
import { type Retrieved, type RetrievedLink, retrieve } from '../../../engine/webs/retrieve.ts'
import { hashedTemplate } from '../../../engine/webs/share/share.ts'
import { count } from '../../../engine/wording.ts'
import type { Capturable, Capturer } from '../../browser/capturer.ts'
import { writeDurably } from '../../disk/durable.ts'
import { loadRanker } from '../../ranking/ranker.ts'
import { savedFrames } from '../../sources/saved-frames.ts'
import { printable, printLine } from '../../terminal.ts'
import { readXmlFile } from '../../webs/files.ts'
import { judgePage } from '../../webs/judge.ts'
import { type EachPageOptions, eachPage, onePage } from '../each-page.ts'
import { type PageOptions, withPageOptions } from '../options.ts'

type Plain = Omit<RetrievedLink, 'node'>
type Answer = Omit<Retrieved, 'nodes' | 'links' | 'leftovers'> & { links: Plain[]; leftovers: Plain[] }

/** Templates need no layout, so only an address, whose scripts may make the lists, needs a browser. */
async function pageOf(source: Capturable, capturer: Capturer, url = ''): Promise<Page> {
  return 'saved' in source
    ? parsePage(source.saved.html, source.saved.url || url, await savedFrames(source.saved))
    : capturer.page(source)
}

/** Without the page's address its relative links lead nowhere, and their region would seem to be missing. */
function checkResolvable(page: Page, top: number): void {
  const links = page.nodes.slice(top, page.nodes[top].end).filter(({ tag, attrs }) => tag === 'a' && attrs.href)
  if (!page.baseUrl && 2 * links.filter(({ attrs }) => !URL.canParse(attrs.href)).length > links.length) {
    throw new UserError(
      'The page has relative links, and does not say where it came from. Give its address with --url.',
    )
  }
}

function findMarks(page: Page, paths: string[]): number[] {
  const find = pathFinder(page)
  return paths.map((path) => {
    const node = find(path)
    if (node === undefined) {
      throw new UserError(`The page has no node at ${path}. Give a full path, as in /html/body/div[2]/ul/li[1]/a.`)
    }
    return node
  })
}

async function create(
  arg: string,
  { mark, out, private: whole, ...options }: PageOptions & { mark: string[]; out?: string; private?: boolean },
): Promise<void> {
  const page = await onePage(arg, options, pageOf)
  const marks = findMarks(page, mark)
  for (const node of marks) checkResolvable(page, closest(page, node, 'a') < 0 ? node : closest(page, node, 'a'))
  const { hpt } = createTemplate(page, marks, new Date().toISOString())
  const text = writeHptl(whole ? hpt : hashedTemplate(hpt, crypto.randomUUID()))
  if (!out) return printLine(text.trimEnd())
  await writeDurably(out, text)
  const [destination] = destinationsOf(hpt)
  const wanted = destination.kind === 'dynamic' ? destination.samples.filter((sample) => sample.wanted !== false) : []
  const held = wanted.length ? count(new Set(wanted.map(({ href }) => href)).size, 'link') : 'text'
  console.error(printable(`Wrote ${out}: "${nameOf(destination)}", ${held}.`))
}

function describe({ destinations }: { destinations: Answer[] }, source: string): string {
  const list = (links: Plain[]): string[] => links.map(({ url, text }) => `    ${text}  ${url}`)
  const lines = destinations.flatMap(({ id, name, status, confidence, links, leftovers, text }) => [
    `  ${id} ${name}: ${status}${status === 'missing' ? '' : `, confidence ${confidence.toFixed(2)}`}`,
    ...(text ? [`    ${text}`] : list(links)),
    ...(leftovers.length ? ['  Left over, and probably something else:', ...list(leftovers)] : []),
  ])
  return [source, ...lines].join('\n')
}

async function apply(
  file: string,
  pages: string[],
  options: EachPageOptions & { algorithm: Algorithm },
): Promise<void> {
  const hpt = readHptl(readXmlFile(file), file)
  if (!destinationsOf(hpt).length)
    throw new UserError(`${file} has no destination: no element has isDestination="true".`)
  const ranker = destinationsOf(hpt).some((element) => holdingOf(element) === 'article') && (await loadRanker({}))
  const plain = (links: RetrievedLink[]): Plain[] => links.map(({ url, text }) => ({ url, text }))
  const job = async (source: Capturable, capturer: Capturer): Promise<{ destinations: Answer[] }> => {
    const page = await pageOf(source, capturer, hpt.url)
    checkResolvable(page, 0)
    const contentScore = ranker ? judgePage(page, ranker).contentScore : undefined
    const destinations = retrieve(hpt, page, { algorithm: options.algorithm, contentScore }).map(
      ({ nodes: _, ...found }) => ({
        ...found,
        confidence: Number(found.confidence.toFixed(3)),
        links: plain(found.links),
        leftovers: plain(found.leftovers),
      }),
    )
    return { destinations }
  }
  await eachPage(pages, options, job, describe)
}

async function validate(files: string[]): Promise<void> {
  for (const file of files) {
    try {
      const hpt = readHptl(readXmlFile(file), file)
      await printLine(printable(`${file}: valid, with ${count(destinationsOf(hpt).length, 'destination')}`))
    } catch (error) {
      if (!(error instanceof HptlError)) throw error
      console.error(printable(error.message))
      process.exitCode = 1
    }
  }
}

export function register(program: Command): void {
  const template = program.command('template').description('make, apply and check HTML Page Templates')
  withPageOptions(template.command('create'))
    .description('make a template whose destination is the region of the marked links')
    .argument('<page>', 'an address or a saved page')
    .requiredOption(
      '--mark <xpath>',
      'a link that is wanted, or an element around some; repeat it for more',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option('--out <file>', 'where to write the template, instead of standard output')
    .option('--private', "keep the page's text and links readable, instead of hashing them")
    .action(create)
  withPageOptions(template.command('apply'))
    .description("find a template's destinations on pages, and say whether each is matched, moved or missing")
    .argument('<file>', 'an HPTL file')
    .argument('<page...>', 'addresses, saved pages, archives, folders or lists of addresses')
    .addOption(new Option('--algorithm <name>', 'how to find the regions').choices(ALGORITHMS).default(ALGORITHMS[0]))
    .option('--json', 'print a line of JSON for each page')
    .action(apply)
  template
    .command('validate')
    .description('check HPTL files against the schema, and their ids and addresses')
    .argument('<file...>', 'HPTL files')
    .action(validate)
  template
    .command('schema')
    .description('print the XML Schema of HPTL')
    .action(() => printLine(hptlSchema().trimEnd()))
}
