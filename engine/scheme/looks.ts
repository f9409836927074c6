import { CATEGORY_KEYS } from './keys.ts'
import { PAPER_SCHEME } from './paper-scheme.ts'

/**
 * The paper's five, after Okabe and Ito. Each further one is as far as can be from all before it, in CIELAB, for normal
 * sight and for the three kinds of dichromacy as Machado, Oliveira and Fernandes (2009) simulate them.
 */
export const COLOURS: readonly string[] = [
  ...PAPER_SCHEME.categories.map(({ colour }) => colour),
  ...`#00ddff #773322 #bbdd77 #bb77ff #2233bb #663377 #aa9955 #99ddcc #bb0000 #ee9944 #aa0055 #bb22aa
    #886644 #8899dd #ffaa99 #005544 #aa6633 #77bbcc #771199 #7755cc #cc9900 #cc6666 #00cc88 #4466ee
    #bb99ff #66cc55 #996699 #446600 #ffaaee #cc0077 #4488dd #88cc77 #77ddaa #888811 #ff88cc`.split(/\s+/),
]

/** A wish for one of `choices` is met unless an earlier one had it; the others get the first that are free. */
function dealt(wishes: (string | undefined)[], choices: readonly string[]): (string | undefined)[] {
  const free = choices.filter((choice) => !wishes.includes(choice))
  return wishes.map((wish, at) =>
    wish === undefined || (choices.includes(wish) && wishes.indexOf(wish) < at) ? free.shift() : wish,
  )
}

/** Gives each a colour and, while they last, a key of its own. An empty key stays empty. */
export function withLooks<Item extends { colour?: string; key?: string }>(
  items: Item[],
): (Item & { colour: string; key: string })[] {
  const colours = dealt(
    items.map(({ colour }) => colour),
    COLOURS,
  )
  const keys = dealt(
    items.map(({ key }) => (key && !CATEGORY_KEYS.includes(key) ? undefined : key)),
    CATEGORY_KEYS,
  )
  return items.map((item, at) => ({
    ...item,
    colour: colours[at] ?? item.colour ?? COLOURS[at % COLOURS.length],
    key: keys[at] ?? '',
  }))
}
