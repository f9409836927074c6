import { describe, expect, it } from 'vitest'
import { classifyPage } from '../../../engine/methods/classify.ts'
import { DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'
import { parsePage } from '../../../engine/page/parse.ts'
import { leavesOf } from '../../../engine/page/tree.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'
import { examplePageOf } from '../../../engine/training/example-page.ts'
import { trainModel } from '../../../engine/training/train.ts'

const scheme = checkScheme({ sparse: true, categories: ['price', 'maker'] }, 'It')
const shop = (at) =>
  parsePage(
    `<nav><a href="/">Home</a><a href="/sale">Sale</a></nav><h1>Kettle ${at}</h1>
    <p class="maker">Brightware</p><p class="price">£${20 + at}</p><p>It boils water.</p><footer>Terms</footer>`,
    `https://shop.example/${at}`,
  )

function finished(at, asked) {
  const page = shop(at)
  const gold = leavesOf(page, 0).map((node) => {
    const field = page.nodes[page.nodes[node].parent].attrs.class
    const unasked = asked.includes('maker') ? undefined : ['maker']
    return asked.includes(field)
      ? { node, accepted: [field], weight: 1 }
      : { node, accepted: [NONE], unasked, weight: 1 }
  })
  return examplePageOf({ id: `${at}`, name: '', set: '', site: 'shop', page, gold }, scheme, DEFAULT_SETTINGS)
}

function found(pages) {
  const model = trainModel(pages, { scheme, seed: 1 }, () => {})
  const { blocks } = classifyPage(shop(50), { method: 'learned', model, settings: DEFAULT_SETTINGS })
  return blocks.flatMap(({ category, text }) => (category ? `${category} ${text}` : []))
}

describe('a category that is added after pages were finished', () => {
  const earlier = [1, 2, 3, 4, 5, 6, 7, 8].map((at) => finished(at, ['price']))

  it('is predicted nowhere before it is labelled', () => {
    expect(found(earlier)).toEqual(['price £70'])
  })

  it('is learned from one page, though many earlier ones left it unlabelled', () => {
    expect(found([...earlier, finished(9, ['price', 'maker'])])).toEqual(['maker Brightware', 'price £70'])
  })
})
