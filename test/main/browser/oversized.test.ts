import { expect, it } from 'vitest'
import { PAGE_LIMITS } from '../../../engine/page/limits.ts'
import { looksOversized, refuseOversized } from '../../../main/browser/oversized.ts'

const leftOpen = Array.from({ length: 400 }, (_, at) => `<b id=${at}>`).join('')

it.each([
  ['many nodes', '<br>'.repeat(PAGE_LIMITS.nodes), /300,000 nodes/],
  ['few tags that make many nodes', `<p>${leftOpen}${'<p>x'.repeat(1000)}`, /300,000 nodes/],
  ['deep nesting', '<DIV>'.repeat(600), /512 levels/],
  ['deep nesting among stray end tags', '<div></span>'.repeat(600), /512 levels/],
  ['a long text', `<p>${'word '.repeat(PAGE_LIMITS.textLength / 4)}`, /2,000,000 characters/],
])('refuses %s without a browser', (_, html, message) => {
  expect(() => refuseOversized(html)).toThrow(message)
})

it('does not parse a long, ordinary page', () => {
  const row = '<tr><td><a href=/a><img src=a.png></a><td><svg><path d="M0 0"/></svg><p>Ferry<br>times'
  expect(looksOversized(`<table>${row.repeat(5000)}`)).toBe(false)
})

it('lets a page pass that only looks too deep', () => {
  expect(() => refuseOversized(`<script>${'"<div>",'.repeat(600)}</script>`)).not.toThrow()
})
