import { type Scheme, sharesCategories } from '../../../engine/scheme/scheme.ts'
import type { ListedModel } from '../../../main/ranking/model-files.ts'

/** Whether it can be read, and knows any of the scheme's categories. */
export const isUsable = (model: ListedModel, scheme: Scheme): boolean =>
  'scheme' in model && sharesCategories(model.scheme, scheme)

export function freeName(models: ListedModel[]): string {
  let number = models.length
  while (models.some(({ name }) => name === `model-${number}.json`)) number++
  return `model-${number}`
}
