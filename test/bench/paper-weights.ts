// Fits the feature weights of method `paper`, and scores weights on the folds that they were not fitted to.
// Usage: npx tsx test/bench/paper-weights.ts [DATA_FOLDER]
import { join } from 'node:path'
import { macroF1, scoresOfTally, sumTallies, tallyOf } from '../../engine/evaluation/tally.ts'
import { blockFeatures } from '../../engine/methods/paper/features.ts'
import { LEAST_PULL } from '../../engine/methods/paper/paper.ts'
import { prepareRanking } from '../../engine/methods/rank.ts'
import { checkSettings, DEFAULT_SETTINGS } from '../../engine/methods/settings.ts'
import { wordsOf } from '../../engine/page/words.ts'
import { byCategory } from '../../engine/scheme/categories.ts'
import { CATEGORIES, PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { segmentPage } from '../../engine/segment/segment.ts'
import { blockGold } from '../../engine/training/example.ts'
import { Capturer } from '../../main/browser/capturer.ts'
import { openChromium } from '../../main/hosts/chromium/browser.ts'
import { goldFolderPages } from '../../main/training/gold-folder.ts'

/** Chosen before any page was scored. The fit starts here and is held near. */
const GUESS = {
  content: { constant: -2, size: 1, central: 1, textTag: 1, mainTag: 1, menuTag: -2, textLength: 2, anchorTag: -1 },
  related: {
    constant: -4,
    listTag: 1,
    anchorTag: 1,
    asideTag: 1,
    menuTag: -2,
    longAnchor: 3,
    internalLink: 1,
    externalLink: 0,
  },
  navigation: {
    constant: -2,
    menuTag: 2,
    mainTag: -1,
    anchorTag: 1,
    listTag: 1,
    pageTop: 1,
    pageBottom: 1,
    shortAnchor: 1,
  },
  advertisement: { constant: -6, embedTag: 4, adWord: 4, adName: 4, adHost: 6, adPath: 4 },
  form: { constant: -6, fieldTag: 6, formTag: 5, buttonTag: 1, formWord: 1, formName: 1 },
}
const NAMES = CATEGORIES.map((category) => Object.keys(GUESS[category]))
const SET_WEIGHTS = { modern: 1, kreuzer: 0.4 }
const CATEGORY_WEIGHTS = [1, 1, 1, 1.5, 1]
const SHARPNESS = 6
const HOLD = 10

const sum = (values) => values.reduce((total, value) => total + value, 0)

async function readPages(data) {
  process.env.PAGEWALK_LOOPBACK_ONLY = '1'
  const browser = openChromium()
  const capturer = new Capturer(browser)
  const pages = []
  try {
    for (const set of Object.keys(SET_WEIGHTS))
      for (const read of await goldFolderPages(join(data, set), PAPER_SCHEME, (saved) => capturer.page({ saved }))) {
        const { page, gold, fold } = await read()
        const segmented = segmentPage(page)
        const features = blockFeatures(
          segmented,
          segmented.blocks.map(({ text }) => wordsOf(text)),
          DEFAULT_SETTINGS.words,
        )
        const rows = NAMES.map((names) => features.map((own) => names.map((name) => own[name])))
        pages.push({ set, fold, segmented, rows, gold: blockGold(segmented, gold) })
      }
  } finally {
    await browser.close()
  }
  return pages
}

/** A rank is nearly the block's share of all pull, so the loss is that of a softmax over those shares. */
function addGradient({ set, rows, gold }, weights, gradient) {
  const chances = rows.map((own, c) =>
    own.map((row) => 1 / (1 + Math.exp(-row.reduce((total, value, f) => total + value * weights[c][f], 0)))),
  )
  const pulls = chances.map((own) => own.map((chance) => LEAST_PULL + (1 - LEAST_PULL) * chance))
  const totals = pulls.map(sum)
  const byPull = pulls.map((own) => own.map(() => 0))
  const byTotal = totals.map(() => 0)
  for (const { block, accepted, weight } of gold.filter(({ block }) => block >= 0)) {
    const all = pulls.map((own, c) => (own[block] / totals[c]) ** SHARPNESS)
    const right = all.map((share, c) => (accepted.includes(CATEGORIES[c]) ? share : 0))
    const scale =
      SHARPNESS *
      weight *
      SET_WEIGHTS[set] *
      (accepted.length === 1 ? CATEGORY_WEIGHTS[CATEGORIES.indexOf(accepted[0])] : 1)
    for (const c of all.keys()) {
      const slope = scale * (all[c] / sum(all) - right[c] / sum(right))
      byPull[c][block] += slope / pulls[c][block]
      byTotal[c] -= slope / totals[c]
    }
  }
  for (const [c, own] of rows.entries())
    own.forEach((row, block) => {
      const slope = (byPull[c][block] + byTotal[c]) * (1 - LEAST_PULL) * chances[c][block] * (1 - chances[c][block])
      for (let f = 0; f < row.length; f++) gradient[c][f] += slope * row[f]
    })
}

/** By Adam, rounded to halves. */
function fit(pages) {
  const guess = CATEGORIES.map((category) => Object.values(GUESS[category]))
  const [weights, means, squares] = [1, 0, 0].map((share) => guess.map((own) => own.map((weight) => share * weight)))
  for (let step = 1; step <= 120; step++) {
    const gradient = weights.map((own, c) => own.map((weight, f) => HOLD * (weight - guess[c][f])))
    for (const page of pages) addGradient(page, weights, gradient)
    for (const [c, own] of gradient.entries())
      for (const [f, slope] of own.entries()) {
        means[c][f] = 0.8 * means[c][f] + 0.2 * slope
        squares[c][f] = 0.99 * squares[c][f] + 0.01 * slope ** 2
        weights[c][f] -=
          (0.12 * means[c][f]) / (1 - 0.8 ** step) / (Math.sqrt(squares[c][f] / (1 - 0.99 ** step)) + 1e-8)
      }
  }
  return byCategory(CATEGORIES, (_, c) =>
    Object.fromEntries(NAMES[c].map((name, f) => [name, Math.round(2 * weights[c][f]) / 2])),
  )
}

function report(title, pages, settingsFor) {
  for (const set of Object.keys(SET_WEIGHTS)) {
    const tallies = pages
      .filter((page) => page.set === set)
      .map(({ segmented, gold, fold }) => {
        const settings = checkSettings(settingsFor(fold))
        const { categories } = prepareRanking(segmented, {
          method: 'paper',
          model: { stages: [] },
          scheme: PAPER_SCHEME,
          settings,
        }).rank()
        return tallyOf(CATEGORIES, gold, categories)
      })
    const tally = sumTallies(CATEGORIES, tallies)
    const each = Object.values(scoresOfTally(tally)).map(({ f1, support }) => (support ? f1.toFixed(2) : '   -'))
    console.log(`${title.padEnd(36)}${set.padEnd(9)}${each.join(' ')}  macro F1 ${macroF1(tally).toFixed(3)}`)
  }
}

const pages = await readPages(process.argv[2] ?? '../shared/data')
const byFold = [0, 1, 2, 3, 4].map((fold) => fit(pages.filter((page) => page.fold !== fold)))
report('Fitted without each fold', pages, (fold) => ({ features: byFold[fold] }))
report('The same, the base terms off', pages, (fold) => ({
  features: byFold[fold],
  terms: { Pm: 0, Pd: 0, Nb: 0, Pr: 0, Eg: 0, Tg: 0 },
}))
report('The defaults, fitted to these pages', pages, () => ({}))
console.log(`Fitted to all: ${JSON.stringify(fit(pages))}`)
