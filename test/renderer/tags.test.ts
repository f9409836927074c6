import { expect, it } from 'vitest'
import { Tags } from '../../renderer/frozen-page/tags.ts'

function topOfTag(covers) {
  const places = []
  const painter = {
    scale: 1,
    context: { canvas: { clientWidth: 400, clientHeight: 400 }, measureText: () => ({ width: 40 }) },
    boxAround: (rect) => rect,
    tag: (place) => places.push(place),
  }
  new Tags(painter, [], covers, false).paint([{ rect: [0, 60, 400, 200], mark: { name: 'Content', tag: 'C' } }])
  return places[0][1]
}

it('puts a tag above its outline, unless a fixed bar would cut it off there', () => {
  expect([topOfTag([]), topOfTag([[0, 0, 400, 54]])]).toEqual([47, 60])
})
