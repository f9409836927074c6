// How well regions are found again after a site changes, by the paper's algorithm and by ours.
// Usage: npx tsx test/bench/drift.ts [DATA_FOLDER] [--errors]
import { parseArgs } from 'node:util'
import { fitWeights } from '../../datasets/drift/fit.ts'
import { destinationIn, lessonOf, linkF1 } from '../../datasets/drift/lessons.ts'
import { pairsIn } from '../../datasets/drift/pairs.ts'
import { chooseCandidate } from '../../engine/webs/relocate/choose.ts'
import { locate } from '../../engine/webs/relocate/locate.ts'
import { revealed } from '../../engine/webs/share/reveal.ts'
import { hashedTemplate } from '../../engine/webs/share/share.ts'
import { templateTreeOf } from '../../engine/webs/template-tree.ts'

const KINDS = ['same design', 'redesigned', 'region gone']
const MADE_FOLDS = 5

const { values, positionals } = parseArgs({ allowPositionals: true, options: { errors: { type: 'boolean' } } })
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length
const kindOf = ({ wanted, redesigned }) => KINDS[wanted.size ? Number(redesigned) : 2]

const lessons = []
for await (const pair of pairsIn(positionals[0] ?? '../shared/data')) {
  const { template, today, wanted, real, site, origin } = pair
  const lesson = lessonOf(pair)
  if (origin === 'forward') {
    const paper = locate(template, destinationIn(template).element, today, 'paper')
    Object.assign(lesson, {
      hashed: lessonOf({ ...pair, template: templateTreeOf(revealed(hashedTemplate(real.hpt, site), real.page)) }),
      paper: linkF1(paper.status === 'missing' ? [] : paper.links, wanted),
      leftovers: linkF1(paper.links, wanted),
    })
  }
  lessons.push(lesson)
}

// Each real site is a fold of its own. The sites of made pairs are too many for that.
const made = lessons.filter(({ origin }) => origin === 'made')
const madeSites = [...new Set(made.map(({ site }) => site))]
const foldOf = ({ origin, site }) => (origin === 'made' ? madeSites.indexOf(site) % MADE_FOLDS : site)
const without = new Map(
  [...new Set(lessons.map(foldOf))].map((fold) => [fold, fitWeights(lessons.filter((one) => foldOf(one) !== fold))]),
)
const fromMade = fitWeights(made)
const score = ({ candidates, wanted }, weights) =>
  linkF1(chooseCandidate(candidates, weights).best?.group.links, wanted)
const heldOut = (lesson) => score(lesson, without.get(foldOf(lesson)))

function row(name: string, origin: string, f1: (lesson) => number): void {
  const chosen = lessons.filter((lesson) => lesson.origin === origin)
  const cells = [...KINDS.map((kind) => chosen.filter((lesson) => kindOf(lesson) === kind)), chosen].map((some) =>
    (some.length ? `${mean(some.map(f1)).toFixed(3)} (${some.length})` : '').padStart(13),
  )
  console.log(`${origin}: ${name}`.padEnd(46) + cells.join(''))
}

console.log('Link F1 (pairs)'.padEnd(46) + [...KINDS, 'all'].map((kind) => kind.padStart(13)).join(''))
for (const origin of ['forward', 'backward', 'made']) row('ours, fitted without the site', origin, heldOut)
for (const origin of ['forward', 'backward']) row('ours, fitted to made pairs', origin, (one) => score(one, fromMade))
row('ours, from the hashed template', 'forward', ({ hashed }) => heldOut(hashed))
row("the paper's, saying missing", 'forward', ({ paper }) => paper)
row("the paper's, returning its leftovers", 'forward', ({ leftovers }) => leftovers)

if (values.errors) {
  for (const lesson of lessons.filter((one) => heldOut(one) < 0.8)) {
    const { best, confidence } = chooseCandidate(lesson.candidates, without.get(foldOf(lesson)))
    const answer = best ? `${best.group.links.length} links from "${best.group.links[0].text.slice(0, 30)}"` : 'missing'
    console.log(
      `${lesson.name} wants ${lesson.wanted.size}, F1 ${heldOut(lesson).toFixed(2)}: ${answer} at ${confidence.toFixed(2)}`,
    )
  }
}
