import { type Category, LEFT_OUT } from '../../engine/scheme/categories.ts'
import { lookOf } from '../../engine/scheme/scheme.ts'
import { currentScheme } from '../store/scheme.ts'
import { categoryLetter } from '../ui/category.tsx'
import type { Mark } from './paint.ts'

/** The look of a category on every screen. Line and texture tell the three apart without colour. */
export function categoryMark(category: Category, kind: 'label' | 'suggestion' | 'prediction'): Mark {
  const { colour, title } = lookOf(currentScheme(), category)
  const named = { colour, tag: categoryLetter(category), name: title }
  if (category === LEFT_OUT) return { ...named, fill: 0.3, line: 'crossed' }
  if (kind === 'label') return { ...named, fill: 0.18, line: 'firm' }
  return kind === 'suggestion' ? { ...named, fill: 0.08, line: 'hatched' } : { ...named, fill: 0.1, line: 'faint' }
}

/** A block of which nothing is told. */
export const PLAIN_MARK: Mark = { colour: '#7a8190', fill: 0.03, line: 'faint' }

/** The outline of what is selected. It lies on pages, so it is the same in both themes. */
export const SELECTION_COLOUR = '#1c2029'
