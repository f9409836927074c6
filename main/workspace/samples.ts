import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '../../engine/errors.ts'
import { leafEvents } from '../../engine/labels/label-events.ts'
import { withId } from '../../engine/labels/scheme-state.ts'
import type { Page } from '../../engine/page/page.ts'
import { pathFinder } from '../../engine/page/paths.ts'
import { leavesOf } from '../../engine/page/tree.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { PAPER_SCHEME } from '../../engine/scheme/paper-scheme.ts'
import { counterpart, type Scheme } from '../../engine/scheme/scheme.ts'
import type { Capturer } from '../browser/capturer.ts'
import { unlessMissing } from '../disk/durable.ts'
import { datasetsFolder } from '../paths.ts'
import { readSources } from '../sources/read.ts'
import type { Workspace } from './workspace.ts'

interface Sample {
  file: string
  url: string
}

const folder = join(datasetsFolder, 'samples')

const SAMPLE_LABELLER = { name: 'sample labels', kind: 'model' } as const

/** The samples are labelled in the paper's categories, so a scheme gets the labels of those that it has. */
async function goldOf(file: string, page: Page, scheme: Scheme): Promise<Map<number, Category>> {
  const json = await readFile(join(folder, file.replace(/\.html$/, '.gold.json')), 'utf8').catch(unlessMissing)
  const atoms: { path: string; label: string }[] = json ? JSON.parse(json).atoms : []
  const find = pathFinder(page)
  const categories = new Map<number, Category>()
  for (const { path, label } of atoms) {
    const paper = PAPER_SCHEME.categories.find(({ name }) => name === label.split('|')[0])
    const [node, category] = [find(path), paper && counterpart(scheme, paper)]
    if (node !== undefined && category !== undefined)
      for (const leaf of leavesOf(page, node)) categories.set(leaf, category)
  }
  return categories
}

/** Adds the sample pages that a workspace has never had, and yields after each. */
export async function* addSamples(workspace: Workspace, capturer: Capturer): AsyncGenerator<void> {
  const samples: Sample[] = JSON.parse(await readFile(join(folder, 'index.json'), 'utf8'))
  const present = new Set([...workspace.store.records.values()].map(({ url }) => url))
  for (const { file, url } of samples.filter((sample) => !present.has(sample.url))) {
    for await (const source of readSources([join(folder, file)], { url })) {
      if ('error' in source) throw new UserError(source.error)
      const snapshot = await capturer.snapshot(source)
      const { id, time } = (await workspace.addPage(snapshot, { source: file, keepDuplicate: true })).record
      const events = leafEvents(id, snapshot.page, await goldOf(file, snapshot.page, workspace.scheme), {
        origin: 'imported',
        via: 'samples',
      }).map((event) => withId(workspace.scheme, event))
      if (events.length) await workspace.adopt([{ id: `sample-${id}`, time, labeller: SAMPLE_LABELLER, events }])
      yield
    }
  }
}
