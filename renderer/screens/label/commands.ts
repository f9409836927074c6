import { likesOf } from '../../../engine/assist/same-region.ts'
import { extend, NOTHING, narrow, regionSelection, selectionOf, widen } from '../../../engine/assist/selection.ts'
import { NONE } from '../../../engine/scheme/categories.ts'
import { type Command, useCommands } from '../../shell/commands.ts'
import { show } from '../../shell/state.ts'
import { useScheme } from '../../store/scheme.ts'
import { inSentence } from '../../ui/format.ts'
import { choicesOf, clearKeys } from './choices.ts'
import { openFind } from './find-bar.tsx'
import { move, nextQuestion, nextSuggestion, previousQuestion, stepBy } from './moves.ts'
import { editor, outbox, session, trail, useSession } from './session.ts'
import type { Sight } from './sight.ts'
import { toggleCategory, useViewOptions } from './view-options.ts'
import { SELECT_FIRST } from './work/editor.ts'

type Row = [id: string, title: string, keys: Command['keys'], run: Command['run'], enabled?: boolean]

/** A key that is held down must not finish page after page. */
const ONCE_A_PRESS = ['finish', 'done', 'skip', 'unfold']

const grouped = (group: string, rows: Row[]): Command[] =>
  rows.map(([id, title, keys, run, enabled]) => ({
    id: `label.${id}`,
    title,
    keys,
    run: () => outbox.inTurn(run),
    enabled,
    group,
    repeats: !ONCE_A_PRESS.includes(id),
  }))

const view = useViewOptions.setState

async function turn(where: 'next' | 'previous', otherwise: string): Promise<void> {
  if (!(await trail.goTo(where))) session.hint(otherwise)
}

async function explain(): Promise<void> {
  const { open, selection } = useSession.getState()
  const graph = open?.sheet.verdicts[selection.blocks[0]]?.category
  show({ screen: 'graphs' })
  // Loaded late, as it brings the engine with it.
  const { change } = await import('../graphs/state.ts')
  change({ graph, panel: 'why', seeded: true, method: undefined, asEvaluated: undefined })
}

export function useLabelCommands({ canSkip, canFinish }: Sight): void {
  const blind = useSession(({ open }) => open?.history.blind ?? false)
  const selected = useSession(({ selection }) => selection.blocks.length > 0)
  const hiding = useSession(({ open }) => Boolean(open?.sheet.hidden.length))
  const scheme = useScheme()
  const choices = choicesOf(scheme)

  useCommands([
    // These come first so that, where digits need Shift, the labelling keys win.
    ...grouped('View', [
      ...choices
        .filter(({ category }) => category !== NONE)
        .map(
          ({ id, title, toggleKey, category }): Row => [
            `toggle.${id}`,
            `Show or hide ${inSentence(title)}`,
            toggleKey,
            () => toggleCategory(category),
          ],
        ),
      ['overlay', 'Show or hide the overlay', 'o', () => view(({ overlay }) => ({ overlay: !overlay }))],
      ['blocks', 'Show the block list', 'b', () => view({ tab: 'blocks' })],
      ['regions', 'Show the region tree', 'r', () => view({ tab: 'regions' })],
      ['source', 'Show the selection’s link, path and HTML', 'v', () => view({ tab: 'source' })],
      ['guide', 'Show the labelling guide', 'g', () => view({ tab: 'guide' })],
    ]),
    ...grouped('Label', [
      ...choices.map(({ id, action, key, category }): Row => [id, action, key, () => editor.label(category, scheme)]),
      [
        'pick',
        'Choose a category by name…',
        '/',
        () =>
          useSession.getState().selection.blocks.length ? view({ dialog: 'category' }) : session.hint(SELECT_FIRST),
      ],
      ['clear', 'Clear the label', clearKeys(scheme), () => editor.label(null, scheme)],
      ['accept', 'Accept what the selection shows', 'a', () => editor.acceptSelection(), selected && !blind],
      ['site', 'Apply across the site…', 'e', () => view({ dialog: 'site' }), selected],
      ['split', 'Split the block', 'x', () => editor.split(), selected],
      ['merge', 'Merge the blocks', 'm', () => editor.merge(), selected],
      ['unfold', 'Unfold hidden text', 't', () => editor.unfold()],
      ['hide', 'Hide the banner around the block', 'h', () => editor.hide(), selected],
      ['unhide', 'Bring hidden banners back', 'shift+h', () => editor.unhide(), hiding],
      ['reopen', 'Open the selection’s gold again', undefined, () => editor.reopen(), selected && !blind],
      ['explain', 'Explain the block in Graphs', 'i', explain, selected && !blind],
    ]),
    ...grouped('Select', [
      ['question', blind ? 'Next unlabelled block' : 'Next doubtful block', 'n', nextQuestion],
      ['question-back', 'Back to the one before', 'shift+n', previousQuestion],
      ['suggestion', 'Next suggestion', 'u', nextSuggestion, !blind],
      ['down', 'Next block', ['ArrowDown', 'j'], () => stepBy(1)],
      ['up', 'Previous block', ['ArrowUp', 'k'], () => stepBy(-1)],
      ['widen', 'Widen the selection', ['ArrowLeft', 'w'], () => move(widen)],
      ['narrow', 'Narrow the selection', ['ArrowRight', 'shift+w'], () => move(narrow)],
      [
        'extend-down',
        'Extend the selection down',
        'shift+ArrowDown',
        () => move((page, selection) => extend(page, selection, 1)),
      ],
      [
        'extend-up',
        'Extend the selection up',
        'shift+ArrowUp',
        () => move((page, selection) => extend(page, selection, -1)),
      ],
      [
        'all',
        'Select the whole page',
        'mod+a',
        () => move(({ regions }, { focus }) => regionSelection(regions[0], focus)),
      ],
      [
        'likes',
        'Select all that are built alike',
        'l',
        () => move((page, { blocks, focus }) => selectionOf(likesOf(page, blocks), focus)),
        selected,
      ],
      ['find', 'Find on the page…', 'mod+f', openFind],
      ['none', 'Select nothing', 'Escape', () => move(() => NOTHING)],
    ]),
    ...grouped('Page', [
      [
        'finish',
        blind ? 'Finish the page and go on' : 'Accept the rest and go on',
        ['Enter', 'mod+Enter'],
        () => editor.finish(!blind),
        canFinish,
      ],
      [
        'done',
        scheme.sparse ? 'Finish, rejecting the predictions' : 'Finish, leaving the rest unlabelled',
        'd',
        () => editor.finish(false),
        canFinish,
      ],
      ['skip', 'Skip the page', 's', () => editor.skip(), canSkip],
      ['flag', 'Flag the page with a note…', 'f', () => view({ dialog: 'flag' })],
      ['next', 'Next page', ']', () => turn('next', 'This is the last page.')],
      ['previous', 'Previous page', '[', () => turn('previous', 'This is the first page.')],
    ]),
    ...grouped('Edit', [
      ['undo', 'Undo', 'mod+z', () => editor.travel('undo')],
      ['redo', 'Redo', ['mod+shift+z', 'mod+y'], () => editor.travel('redo')],
    ]),
  ])
}
