import { categoryFinder } from '../../engine/formats/category-finder.ts'
import type { Finish, Provenance } from '../../engine/formats/exported-page.ts'
import { editsFor, finishingEdit, type IncomingItem, type IncomingLabel } from '../../engine/formats/incoming.ts'
import type { Edit, Labeller } from '../../engine/labels/events.ts'
import { folded, withId } from '../../engine/labels/scheme-state.ts'
import type { Page } from '../../engine/page/page.ts'
import type { Category } from '../../engine/scheme/categories.ts'
import { type CategoryDefinition, namesOf } from '../../engine/scheme/scheme.ts'
import { MOST_CATEGORIES } from '../../engine/scheme/scheme-file.ts'
import { capitalised } from '../../engine/wording.ts'
import { hashOf } from '../hash.ts'
import type { ImportRun } from './import-run.ts'

export interface LabelOptions {
  /** Who gave the labels for which a file names nobody; by default a labeller named after the file. */
  labeller?: Labeller
  /** Adds the categories that labels use and the scheme lacks. */
  addCategories?: boolean
}

/** A page of the workspace. `exact` says that it is the very capture that the file speaks of. */
interface Target {
  id: string
  page: Page
  exact: boolean
}

/** Takes the labels of one import into the workspace, whatever their format. */
export class LabelIntake {
  readonly #finishes: { id: string; finish: Finish; defined?: CategoryDefinition[] }[] = []
  /** The pages on which a label found no place, so that what is unlabelled there may not be a negative. */
  readonly #incomplete = new Set<string>()
  readonly #used = new Set<Category>()

  constructor(
    private readonly run: ImportRun,
    private readonly options: LabelOptions,
  ) {}

  /** What holds for the labels of a file wherever it does not say. */
  defaultsFor(file: string, time: Date, nameless = file.slice(0, 200)): Provenance {
    const { name = nameless, kind = 'person' } = this.options.labeller ?? {}
    return { labeller: name, kind, origin: 'imported', via: file, time: time.toISOString() }
  }

  unresolved(source: string, why: string): void {
    this.run.problem('unresolved', source, `${capitalised(why)}${why.endsWith('.') ? '' : '.'}`)
  }

  /** An item's labels on its page. Those that find no place are listed under `item.name`. */
  async resolve(
    item: Omit<IncomingItem, 'page'>,
    { id, page, exact }: Target,
    defaults: Provenance,
  ): Promise<IncomingLabel[]> {
    const { workspace, result } = this.run
    const attempt = (): ReturnType<IncomingItem['resolve']> =>
      item.resolve(page, exact, categoryFinder(workspace.scheme, item.categories))
    let outcomes = attempt()
    const lacking = outcomes.flatMap((outcome) => ('why' in outcome && outcome.lacking) || [])
    if (lacking.length && this.options.addCategories) {
      const before = namesOf(workspace.scheme)
      await workspace.addCategories(lacking)
      result.addedCategories.push(...namesOf(workspace.scheme).filter((name) => !before.includes(name)))
      outcomes = attempt()
    }
    for (const outcome of outcomes) {
      if (!('why' in outcome)) {
        this.#used.add(outcome.category)
        continue
      }
      this.unresolved(`${item.name}, ${outcome.what}`, outcome.why)
      if (outcome.lacking) this.#lack(outcome.lacking.name)
      else this.#incomplete.add(id)
    }
    for (const {
      labeller = defaults.labeller,
      kind = defaults.kind,
      time = defaults.time,
      sparse = false,
      ...rest
    } of item.finished ?? [])
      this.#finishes.push({ id, finish: { labeller, kind, time, sparse, ...rest }, defined: item.categories })
    return outcomes.flatMap((outcome) => ('why' in outcome ? [] : outcome))
  }

  /** A page's labels are saved together, so that a narrow one is not painted over by a wide one that follows it. */
  async save(id: string, labels: IncomingLabel[], defaults: Provenance): Promise<void> {
    const { workspace, result } = this.run
    const { edits, outdated } = editsFor(id, await workspace.readPage(id), workspace.eventsOn(id), labels, defaults)
    if (outdated)
      this.run.problem(
        'note',
        `${defaults.via}, ${this.#titleOf(id)}`,
        'Some of its labels were changed here since, and the newer ones stay.',
      )
    for (const event of (await this.#adopt(edits)).flatMap(({ events }) => events))
      if (event.type === 'label' || event.type === 'settle')
        result.labels += event.anchor.leaves[1] - event.anchor.leaves[0]
  }

  /** Comes last, when all the categories that the import adds are there. */
  async finishPages(): Promise<void> {
    const { workspace, result } = this.run
    const names = namesOf(workspace.scheme)
    const used = names.filter((name) => this.#used.has(name))
    // Where files do not say what their labellers looked for, it is what they found, and not all that the scheme has.
    const soughtByAll = used.length || result.unknownCategories.length ? used : names
    const edits = new Map<string, Omit<Edit, 'id'>>()
    const finished = new Set<string>()
    for (const { id, finish, defined } of this.#finishes) {
      // Where every block needs a category, a page with a few fields picked out is not finished.
      if (finish.sparse && !workspace.scheme.sparse) continue
      const find = categoryFinder(workspace.scheme, defined)
      const stated = (finish.among ?? defined?.map(({ name }) => name))?.map((name) => find(name))
      const among = stated ? names.filter((name) => stated.includes(name)) : soughtByAll
      const edit = among.length ? finishingEdit(id, workspace.eventsOn(id), { ...finish, among }) : undefined
      if (!edit) continue
      if (this.#incomplete.has(id)) {
        this.run.problem(
          'note',
          this.#titleOf(id),
          `It is not marked as finished by ${finish.labeller}, since some labels found no place.`,
        )
        continue
      }
      edits.set(`${id} ${finish.labeller}`, edit)
      finished.add(id)
    }
    if (edits.size) await this.#adopt([...edits.values()])
    result.finished = finished.size
  }

  #lack(name: Category): void {
    const { unknownCategories: names } = this.run.result
    if (names.length < MOST_CATEGORIES && !names.map(folded).includes(folded(name))) names.push(name)
  }

  #titleOf(id: string): string {
    return this.run.workspace.page(id).title || id
  }

  #adopt(edits: Omit<Edit, 'id'>[]): Promise<Edit[]> {
    const { workspace } = this.run
    const stored = edits.map((edit) => ({
      ...edit,
      events: edit.events.map((event) => withId(workspace.scheme, event)),
    }))
    return workspace.adopt(stored.map((edit) => ({ id: hashOf(JSON.stringify(edit), 16), ...edit })))
  }
}
