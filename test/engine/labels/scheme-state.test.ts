import fc from 'fast-check'
import { expect, it } from 'vitest'
import { schemeState } from '../../../engine/labels/scheme-state.ts'
import { COLOURS } from '../../../engine/scheme/looks.ts'
import { checkScheme } from '../../../engine/scheme/scheme-file.ts'

const name = fc.constantFrom('a', 'A', 'b', 'c', 'a 2', 'content', 'Form')

const categoryEvent = fc.record(
  {
    type: fc.constant('category'),
    id: name,
    name,
    key: fc.constantFrom('1', '6', 'n', ''),
    colour: fc.constantFrom(...COLOURS.slice(3, 7)),
    retired: fc.boolean(),
    into: fc.option(name),
  },
  { requiredKeys: ['type', 'id'], noNullPrototype: true },
)

it('makes of any events a sound scheme, in which every label has a category', () => {
  const property = fc.property(
    fc.boolean(),
    fc.array(categoryEvent, { maxLength: 30 }),
    fc.array(name),
    (own, events, used) => {
      const { scheme, former } = schemeState(own ? [{ type: 'scheme', own }, ...events] : events, used)
      expect(checkScheme(scheme, 'it')).toEqual(scheme)
      expect([...scheme.categories, ...former].flatMap(({ id, merged }) => [id, ...merged])).toEqual(
        expect.arrayContaining(used),
      )
    },
  )
  fc.assert(property, { seed: 1, numRuns: 500 })
})
