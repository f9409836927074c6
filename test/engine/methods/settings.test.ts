import { describe, expect, it } from 'vitest'
import { checkSettings, DEFAULT_SETTINGS } from '../../../engine/methods/settings.ts'

describe('rank settings', () => {
  it('are the paper’s by default', () => {
    expect(DEFAULT_SETTINGS).toMatchObject({ damping: 0.85, threshold: 0.0001 })
  })

  it('take the default for whatever is left out, and tidy words', () => {
    expect(checkSettings({ terms: { Pm: 0 }, words: { adWords: [' Reklame '] } })).toEqual({
      ...DEFAULT_SETTINGS,
      terms: { ...DEFAULT_SETTINGS.terms, Pm: 0 },
      words: { ...DEFAULT_SETTINGS.words, adWords: ['reklame'] },
    })
  })

  it.each([
    [{ damping: 1.2 }, /damping: must be a number from 0.01 to 1/],
    [{ damping: '0,85' }, /damping: must be a number/],
    [{ threshold: 0 }, /threshold/],
    [{ maxRounds: 2.5 }, /whole number/],
    [{ terms: { Pm: -1 } }, /terms.Pm/],
    [{ terms: { pm: 1 } }, /terms.*"pm"/],
    [{ features: { form: { fieldTag: Number.NaN } } }, /features.form.fieldTag/],
    [{ learned: { damping: 1 } }, /learned.damping/],
    [{ words: { adWords: [' '] } }, /blank/],
    [{ version: 2, novelty: true }, /newer Pagewalk/],
    [[], /expected object/],
  ])('refuse %j', (value, message) => {
    expect(() => checkSettings(value)).toThrow(message)
  })
})
