import { FEATURES, featureColumn } from '../features/features.ts'
import type { Rule } from '../model/model.ts'
import type { ByCategory, Category } from '../scheme/categories.ts'
import { type ByRole, ROLES } from '../scheme/paper-scheme.ts'
import type { Scheme } from '../scheme/scheme.ts'

/**
 * Log-odds that common knowledge of the web gives to features that run from 0 to 1. Training starts from these and
 * corrects them, so a sign that is rare in training still counts on other sites.
 */
const RULES: ByRole<Record<string, number>> = {
  content: {
    'in.mainTag': 0.5,
    'in.body': 0.5,
    inCore: 0.5,
    inBulk: 0.5,
    isTitle: 2,
    sentence: 0.5,
    'in.asideTag': -1,
    'in.sidebar': -1,
    leftColumn: -1,
    rightColumn: -1,
    'in.footerTag': -1,
    'in.navTag': -1,
  },
  related: {
    'under.related': 4,
    'under.popular': 2,
    'in.related': 2,
    'in.popular': 2,
    'in.neighbour': 2.5,
    pointerWords: 4,
    'under.pointer': 2,
    relatedWords: 1,
    'under.tags': 1.5,
    'in.tags': 2,
    teaser: 1,
    sideTeaser: 1,
  },
  navigation: {
    'in.navTag': 1,
    'in.menu': 0.5,
    'in.footerTag': 0.5,
    'in.footer': 0.5,
    'in.trail': 1.5,
    'in.logo': 1,
    'in.consent': 2.5,
    'in.share': 0.5,
    'under.sections': 1,
    'zone.localLink': 1,
    navigationWords: 1,
    legal: 0.5,
    social: 1,
  },
  advertisement: {
    'in.ad': 3,
    'beside.ad': 5,
    'under.ad': 1,
    adAddress: 2.5,
    adSize: 2.5,
    frame: 2,
    'in.promotion': 1,
    offer: 1,
    bannerFile: 1,
    pitch: 0.5,
    'group.campaignLink': 1,
    'beside.offer': 0.5,
  },
  form: {
    field: 4,
    submits: 2.5,
    'in.labelTag': 2,
    'in.formTag': 1.5,
    'in.entry': 0.5,
    'in.filter': 1,
    entryWords: 0.5,
  },
}
const CONSTANTS: ByRole<number> = { content: 0, related: -2, navigation: -0.5, advertisement: -3, form: -3 }

/** The rules for those of the paper's categories that a scheme has. */
export function rulesFor({ categories }: Scheme): ByCategory<Rule> {
  return Object.fromEntries(
    categories.flatMap(({ id, name }): [Category, Rule][] => {
      const role = ROLES.find((each) => each === id)
      return role ? [[name, { constant: CONSTANTS[role], weights: RULES[role] }]] : []
    }),
  )
}

/** By category and feature: 1 or -1 where the trees may only agree with a rule's direction. */
export function directionsOf(rules: ByCategory<Rule>, categories: readonly Category[]): Int8Array[] {
  return categories.map((category) => {
    const directions = new Int8Array(FEATURES.length)
    for (const [name, weight] of Object.entries(Object.hasOwn(rules, category) ? rules[category].weights : {}))
      directions[featureColumn(name)] = Math.sign(weight)
    return directions
  })
}
