import { type BrowserWindow, dialog } from 'electron'
import type { Dialogs } from '../../api/host.ts'

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async pick({ title, kind, multiple, extensions }) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        properties: [
          ...(kind === 'folder' ? (['openDirectory', 'createDirectory'] as const) : (['openFile'] as const)),
          ...(multiple ? (['multiSelections'] as const) : []),
        ],
        filters: extensions
          ? [
              { name: 'Supported files', extensions },
              { name: 'All files', extensions: ['*'] },
            ]
          : [],
      })
      return filePaths
    },

    async pickSavePath({ title, name, extension }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        defaultPath: name,
        filters: extension ? [{ name: `.${extension} files`, extensions: [extension] }] : [],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      return canceled ? undefined : filePath
    },
  }
}
