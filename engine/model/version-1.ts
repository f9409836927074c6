import { z } from 'zod'
import { PAPER_SCHEME } from '../scheme/paper-scheme.ts'
import { NO_TOKENS } from './token-weights.ts'
import RULES from './version-1-rules.json' with { type: 'json' }

/** Version 1 listed the columns that only the main text's trees read among the features, from this one on. */
const FIRST_TEXT_FEATURE = 'score.content'

const part = z.looseObject({})

/** A model file of version 1 as one of version 2. Its trees corrected rules that it did not hold. */
export const fromVersion1 = z
  .object({
    features: z.array(z.string()),
    terms: z.unknown(),
    training: z.unknown(),
    layout: part,
    plain: part,
    mainText: z.unknown().optional(),
    adaptations: z.array(z.object({ training: z.unknown(), elsewhere: z.unknown(), layout: part, plain: part })),
  })
  .transform(({ features, terms, training, layout, plain, mainText, adaptations }) => {
    const common = { scheme: PAPER_SCHEME, counts: {} }
    const ruled = (own: object): object => ({ ...own, rules: RULES, tokens: NO_TOKENS })
    const added = (forest: object): object => ({ forest, rules: {}, tokens: NO_TOKENS })
    return {
      features: features.includes(FIRST_TEXT_FEATURE)
        ? features.slice(0, features.indexOf(FIRST_TEXT_FEATURE))
        : features,
      terms,
      stages: [
        { ...common, training, elsewhere: 1, layout: ruled(layout), plain: ruled(plain), mainText },
        ...adaptations.map((each) => ({ ...common, ...each, layout: added(each.layout), plain: added(each.plain) })),
      ],
    }
  })
