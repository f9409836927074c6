// How well regions are found again after a site changes, by the paper's algorithm and by ours.
// Usage: npx tsx test/bench/drift.ts [FOLDER] [--errors] [--write]
// Our weights are fitted, so each site is scored by weights fitted without it. --write fits them on all sites and ships them.
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { destinationsOf } from '../../engine/webs/hpt.ts'
import { chooseCandidate, type Weights } from '../../engine/webs/relocate/choose.ts'
import type { Examples } from '../../engine/webs/relocate/groups.ts'
import { examplesOf, locate } from '../../engine/webs/relocate/locate.ts'
import { weighCandidates } from '../../engine/webs/relocate/signals.ts'
import shipped from '../../engine/webs/relocate/weights.json' with { type: 'json' }
import { revealed } from '../../engine/webs/share/reveal.ts'
import { hashedTemplate } from '../../engine/webs/share/share.ts'
import { type Link, type Place, templateTreeOf } from '../../engine/webs/template-tree.ts'
import { fitWeights, shortlist } from './drift-fit.ts'
import { KINDS, linkF1, pairsOf } from './drift-pairs.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { errors: { type: 'boolean' }, write: { type: 'boolean' } },
})
const urlsOf = (links: Link[] = []) => new Set(links.map(({ url }) => url))
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length

const pairs = []
for (const { template, destination, today, real, ...pair } of pairsOf(positionals[0] ?? '../shared/data/drift')) {
  const candidatesFor = (tree, element) => {
    const examples = examplesOf(tree, tree.placeOf.get(element) as Place) as Examples
    return weighCandidates(tree, examples, element.name, today).map((candidate) => ({
      ...candidate,
      f1: linkF1(urlsOf(candidate.group.links), pair.wanted),
    }))
  }
  const all = candidatesFor(template, destination)
  const hashed = real && revealed(hashedTemplate(real.hpt, pair.site), real.page)
  const paper = pair.origin === 'official' ? locate(template, destination, today, 'paper') : undefined
  pairs.push({
    ...pair,
    all: pair.origin === 'official' ? all : shortlist(all, 100),
    hashed: hashed && shortlist(candidatesFor(templateTreeOf(hashed), destinationsOf(hashed)[0]), 100),
    candidates: shortlist(all),
    gone: !pair.wanted.size,
    weight: pair.origin === 'removed' ? 0.5 : 1,
    paper: linkF1(urlsOf(paper?.status === 'missing' ? [] : paper?.links), pair.wanted),
    leftovers: linkF1(urlsOf(paper?.links), pair.wanted),
  })
}

const sites = [...new Set(pairs.map(({ site }) => site))]
const without = new Map(sites.map((site) => [site, fitWeights(pairs.filter((pair) => pair.site !== site))]))
const score = (pair, weights: Weights) =>
  linkF1(urlsOf(chooseCandidate(pair.all, weights).best?.group.links), pair.wanted)
const heldOut = (pair) => score(pair, without.get(pair.site) as Weights)

function row(name: string, origin: string, f1: (pair) => number): void {
  const chosen = pairs.filter((pair) => pair.origin === origin)
  const cells = [...KINDS.map((kind) => chosen.filter((pair) => pair.kind === kind)), chosen].map((some) =>
    (some.length ? `${mean(some.map(f1)).toFixed(3)} (${some.length})` : '').padStart(13),
  )
  console.log(name.padEnd(46) + cells.join(''))
}

console.log('Link F1 (pairs)'.padEnd(46) + [...KINDS, 'all'].map((kind) => kind.padStart(13)).join(''))
row("The paper's, returning its leftovers", 'official', (pair) => pair.leftovers)
row("The paper's, saying missing", 'official', (pair) => pair.paper)
row('Ours, each site left out of the fitting', 'official', heldOut)
for (const origin of ['other versions', 'restyled', 'removed']) row(`  on further pairs: ${origin}`, origin, heldOut)
for (const origin of ['official', 'other versions'])
  row(`  hashed, as exported: ${origin}`, origin, (pair) => heldOut({ ...pair, all: pair.hashed }))
row('Ours as shipped (fitted on the shared set)', 'official', (pair) => score(pair, shipped))

if (values.errors) {
  for (const pair of pairs.filter((one) => heldOut(one) < 0.8)) {
    const { best, confidence } = chooseCandidate(pair.all, without.get(pair.site) as Weights)
    const reach = Math.max(...pair.all.map(({ f1 }) => f1)).toFixed(2)
    const answer = best ? `${best.group.links.length} links from "${best.group.links[0].text.slice(0, 30)}"` : 'missing'
    console.log(
      `${pair.origin}: ${pair.name} wants ${pair.wanted.size}, F1 ${heldOut(pair).toFixed(2)} of ${reach}: ${answer} at ${confidence.toFixed(2)}`,
    )
  }
}
if (values.write) {
  const file = new URL('../../engine/webs/relocate/weights.json', import.meta.url)
  writeFileSync(file, `${JSON.stringify(fitWeights(pairs), null, 2)}\n`)
}
