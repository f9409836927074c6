import { describe, expect, it } from 'vitest'
import { carry, likesOf } from '../../../engine/assist/same-region.ts'
import { segmentPage } from '../../../engine/segment/segment.ts'
import { list, segmentHtml, textsOf } from '../../support/labelling.ts'

function carried(source, labelled, target) {
  const [from, to] = [segmentHtml(source), segmentHtml(target)]
  const labels = from.blocks.map(({ text }) => labelled[text] && { category: labelled[text], given: true })
  return Object.fromEntries(
    [...carry(from, labels, to)].map(([block, { category }]) => [to.blocks[block].text, category]),
  )
}

const BOTH = { A: 'related', B: 'related' }

describe('carrying labels across a site', () => {
  it('tells a sparse scheme’s fields apart by their captions, in whatever order', () => {
    const sparse = { sparse: true }
    const [from, to] = [
      '<p>Pages: 90<br>ISBN: 11<br><b>By</b> Anon<br><b>In</b> Welsh</p>',
      '<p><b>In</b> Dutch<br><b>By</b> Various<br>ISBN: 22<br>Pages: 40</p>',
    ].map((html) => segmentPage(segmentHtml(html).page, sparse))
    const fields = { 'ISBN: 11': 'isbn', Anon: 'author' }
    const labels = from.blocks.map(({ text }) => fields[text] && { category: fields[text], given: true })
    const found = [...carry(from, labels, to, sparse)].map(([block, { category }]) => [to.blocks[block].text, category])
    expect(Object.fromEntries(found)).toEqual({ 'ISBN: 22': 'isbn', Various: 'author' })
  })

  it('finds a region whose items have changed, and leaves its neighbour', () => {
    const page = (popular, menu) => `<aside>${list('popular', popular)}${list('menu', menu)}</aside>`
    expect(carried(page(['A', 'B'], ['Home']), BOTH, page(['C', 'D', 'E'], ['Home', 'Town']))).toEqual({
      C: 'related',
      D: 'related',
      E: 'related',
    })
  })

  it('finds it inside another wrapper, and whatever its state or item number', () => {
    const source = `<body class="story"><div id="post-1234">${list('popular is-open', ['A', 'B'])}</div>`
    const target = `<body class="front"><section><div id="post-98765">${list('popular', ['C'])}</div></section>`
    expect(carried(source, BOTH, target)).toEqual({ C: 'related' })
  })

  it('does not take a region of another name for it', () => {
    expect(carried(list('popular', ['A', 'B']), BOTH, list('comments', ['C', 'D']))).toEqual({})
  })

  it('carries one item of a list to that item alone', () => {
    const [source, target] = [list('menu', ['Home', 'Subscribe']), list('menu', ['Subscribe', 'Home', 'Town'])]
    expect(carried(source, { Subscribe: 'advertisement' }, target)).toEqual({ Subscribe: 'advertisement' })
  })

  it('carries only what is the same from a list of mixed labels', () => {
    const labels = { A: 'content', B: 'advertisement' }
    expect(carried(list('feed', ['A', 'B']), labels, list('feed', ['C', 'A']))).toEqual({ A: 'content' })
  })

  it('does not follow a link’s text into another region', () => {
    const page = (menu, tags) => list('menu', menu) + list('tags', tags)
    expect(carried(page(['Town'], ['Ferry']), { Town: 'navigation' }, page([], ['Town']))).toEqual({})
  })
})

it('finds the blocks that are built alike on one page', () => {
  const post = (name, id) =>
    `<div class="${name}"><div class="body" id="${name}${id}"><p>Post ${id}</p>${list('tools', [`Share${id}`])}</div></div>`
  const page = segmentHtml(list('menu', ['Home']) + post('question', 1) + post('answer', 2) + post('answer', 3))
  expect(textsOf(page, likesOf(page, [2]))).toEqual(['Share1', 'Share2', 'Share3'])
  expect(textsOf(page, likesOf(page, [3]))).toEqual(['Post 2', 'Post 3'])
})
