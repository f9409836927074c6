import { expect, it, vi } from 'vitest'
import { changeDraft, closeDialog, openImport, runImport, useTransfer } from '../../renderer/transfer/state.ts'

vi.mock('../../renderer/api/api.ts', () => ({ api: { transfer: { import: async () => ({ summary: 'Done.' }) } } }))
vi.mock('../../renderer/ui/toasts.tsx', () => ({}))

it('does not follow links in the next import because the last one did', async () => {
  openImport()
  changeDraft({ addresses: 'https://news.example/', follow: 30, device: 'iphone' })
  await runImport({ afresh: true })
  closeDialog()
  expect(useTransfer.getState().draft).toEqual({ sources: [], addresses: '', device: 'iphone' })
})
