import { UserError } from '../../../../engine/errors.ts'
import { Editor } from './editor.ts'
import type { Needs } from './needs.ts'
import { Outbox } from './outbox.ts'
import { PageReader } from './page-reader.ts'
import { PageSession } from './page-session.ts'
import { Trail } from './trail.ts'

export interface Labelling {
  outbox: Outbox
  session: PageSession
  trail: Trail
  editor: Editor
}

/** Puts together the objects behind the Label screen. They last as long as the window. */
export function startLabelling(needs: Needs): Labelling {
  const { api, mirror, clock } = needs

  function folder(): string {
    const { info } = mirror.state.getState()
    if (!info) throw new UserError('The workspace is not open yet.')
    return info.folder
  }

  const outbox = new Outbox(clock, {
    async save(change) {
      if ('reverts' in change) await api.label.revert(change.reverts, folder(), change.id)
      else if (!(await api.label.record(change, folder())))
        needs.toastError('A page has just been assigned to be labelled blind, so nothing was accepted on it.')
      const movesQueue = 'events' in change && change.events.some(({ type }) => type === 'status')
      await Promise.all([session.refresh(), movesQueue && mirror.updated()])
    },
    // A step that failed may have been taken all the same.
    travel: (way) => api.label[way](folder()).finally(() => session.refresh()),
  })
  const reader = new PageReader(needs)
  const session = new PageSession(needs, outbox, reader)
  const trail = new Trail(needs, outbox, session, reader)

  // Edits go to the workspace that they were made in, and then the window follows main to the next one.
  needs.onEvent('workspaceSwitched', () => {
    let hasAsked = false
    const follow = (): void => {
      const { unsaved, failure, acting } = outbox.state.getState()
      if (acting || (unsaved.length && (!failure || hasAsked))) return
      // With edits that cannot be saved, reloading asks the user first.
      hasAsked = true
      needs.reload()
    }
    outbox.state.subscribe(follow)
    follow()
  })

  return { outbox, session, trail, editor: new Editor(needs, outbox, session, trail) }
}
