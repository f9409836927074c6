import { describe, expect, it } from 'vitest'
import { acceptedShare, scoreByHand } from '../../../engine/evaluation/by-hand.ts'
import { PAPER_SCHEME } from '../../../engine/scheme/paper-scheme.ts'

/** The method is right on what was accepted, and wrong on what was given. */
function answered(site, given, accepted) {
  const gold = [
    { block: 0, accepted: ['content'], weight: given },
    { block: 1, accepted: ['content'], weight: accepted, predicted: accepted },
  ].filter(({ weight }) => weight)
  return { page: { id: site, name: site, site, blocks: [{ nodes: [], text: '' }] }, gold, said: ['form', 'content'] }
}

const score = (...learned) => scoreByHand({ learned }, { scheme: PAPER_SCHEME, seed: 1 })

describe('scores without accepted predictions', () => {
  it('measure the share by weight', () => {
    expect(acceptedShare(answered('a', 10, 30).gold)).toBe(0.75)
  })

  it('take whole pages where those are enough', () => {
    const { basis, pages, methods } = score(answered('a', 30, 0), answered('b', 30, 0), answered('c', 9, 90))
    expect([basis, pages, methods.learned.categories.content.support]).toEqual(['pages', 2, 60])
  })

  it('else take the labels that were given', () => {
    const { basis, methods } = score(answered('a', 30, 90), answered('b', 30, 90))
    expect([basis, methods.learned.macroF1.value, methods.learned.mistakes]).toEqual(['labels', 0, []])
  })

  it('are absent when too little is left, or nothing was accepted', () => {
    expect(score(answered('a', 5, 90), answered('b', 5, 90))).toBeUndefined()
    expect(score(answered('a', 90, 0), answered('b', 90, 0))).toBeUndefined()
  })
})
