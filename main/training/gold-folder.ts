import { readdir, readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import type { Page } from '../../engine/page/page.ts'
import { parsePage } from '../../engine/page/parse.ts'
import { siteOf } from '../../engine/page/site.ts'
import type { Scheme } from '../../engine/scheme/scheme.ts'
import { checkScheme } from '../../engine/scheme/scheme-file.ts'
import { checkGoldFile, goldNodesOf } from '../../engine/training/gold-file.ts'
import type { LabelledPage } from '../../engine/training/labelled-page.ts'
import { decodeJson } from '../decoding.ts'
import { unlessMissing } from '../disk/durable.ts'
import { filesUnder } from '../sources/folder.ts'
import { type ReadOptions, readSources } from '../sources/read.ts'
import { savedFrames } from '../sources/saved-frames.ts'
import type { SavedPage } from '../sources/saved-page.ts'

const GOLD = '.gold.json'

/** Gives a saved page its layout. */
export type Capture = (saved: SavedPage, file: string) => Promise<Page>

/** A page that is read only when its turn comes. It gives undefined if it turns out to have no labels. */
export type PageReader = () => Promise<LabelledPage | undefined>

const stemOf = (file: string): string => file.replace(/\.\w+(\.gz)?$/, '')

/** The same on every system, and for a name as it is typed. */
const spelled = (name: string): string => name.normalize().replaceAll('\\', '/')

async function readJson(file: string): Promise<unknown> {
  const bytes = await readFile(file).catch(unlessMissing)
  return bytes && decodeJson(bytes, file)
}

/** `folds.json` lists the names of the pages in each fold. */
async function readFolds(folder: string): Promise<Map<string, number>> {
  const file = join(folder, 'folds.json')
  const { data } = z
    .array(z.array(z.string()))
    .max(100)
    .default([])
    .safeParse(await readJson(file))
  if (!data) throw new UserError(`${file} must be a list of folds, each a list of page names.`)
  return new Map(data.flatMap((names, fold) => names.map((name) => [spelled(name), fold] as const)))
}

/** Undefined for a folder without a `scheme.json`. */
export async function goldFolderScheme(folder: string): Promise<Scheme | undefined> {
  const file = join(folder, 'scheme.json')
  const value = await readJson(file)
  return value === undefined ? undefined : checkScheme(value, file)
}

async function readSaved(file: string, options: ReadOptions): Promise<SavedPage> {
  for await (const page of readSources([file], options)) {
    if ('saved' in page) return page.saved
    if ('error' in page) throw new UserError(`${file}: ${page.error}`)
  }
  throw new UserError(`${file} holds no saved page.`)
}

/** Saved pages, at any depth, each with `NAME.gold.json` beside it. One with only a main text needs no browser. */
export async function goldFolderPages(
  folder: string,
  scheme: Scheme,
  capture: Capture,
  encoding?: string,
): Promise<PageReader[]> {
  const pages = new Map<string, string>()
  for await (const { path, expected } of filesUnder(folder)) if (expected) pages.set(stemOf(path), path)
  const golds = (await readdir(folder, { recursive: true })).filter(
    (name) => name.endsWith(GOLD) && !basename(name).startsWith('.'),
  )
  if (!golds.length) throw new UserError(`${folder} is neither a workspace nor a folder with NAME${GOLD} files.`)
  const folds = await readFolds(folder)
  return golds.sort().map((gold) => async () => {
    const goldFile = join(folder, gold)
    const name = gold.slice(0, -GOLD.length)
    const file = pages.get(join(folder, name))
    if (!file) throw new UserError(`${dirname(goldFile)} has ${basename(gold)} but no saved page of that name.`)
    const labels = checkGoldFile(await readJson(goldFile), scheme, goldFile)
    const isLaidOut = !!labels.atoms && labels.layout
    const saved = await readSaved(file, { resources: isLaidOut, encoding })
    const page = isLaidOut ? await capture(saved, file) : parsePage(saved.html, saved.url, await savedFrames(saved))
    const nodes = goldNodesOf(page, labels, scheme)
    if (labels.atoms?.length && nodes.filter(({ node }) => node < 0).length === labels.atoms.length)
      throw new UserError(`No path in ${goldFile} leads to a node of ${file}.`)
    const statedSite = siteOf(labels.url)
    const site = statedSite || siteOf(page.url) || file
    return {
      id: file,
      name,
      set: folder,
      site,
      statedSite,
      fold: folds.get(spelled(name)),
      page,
      gold: nodes,
      mainText: labels.text,
    }
  })
}
