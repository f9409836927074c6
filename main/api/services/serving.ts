import { lastServing } from '../../preview/serving.ts'

/** Apart from `handheld`, which takes long to load. */
export function createService() {
  return { isOn: async (): Promise<boolean> => (await lastServing()) !== undefined }
}
