import { join } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { DEVICES, type Device } from '../../../engine/handheld/devices.ts'
import { contentPictures, reducePage, SHOWN_BY_DEFAULT } from '../../../engine/handheld/reduce.ts'
import { documentParts, FIRST_PART, wholeDocument } from '../../../engine/handheld/reduced-page.ts'
import { ROLES, type Role } from '../../../engine/scheme/paper-scheme.ts'
import { count } from '../../../engine/wording.ts'
import { deviceNamed } from '../../handheld/custom-devices.ts'
import { categorise } from '../../handheld/labelled.ts'
import { PictureScaler, type ScaledPicture } from '../../handheld/picture-scaler.ts'
import { frozenPictures, placePictures, scalePictures } from '../../handheld/pictures.ts'
import { type Files, readExportRecord, writeExport } from '../../reading/export-folder.ts'
import { printLine, withoutControls } from '../../terminal.ts'
import { Workspace } from '../../workspace/workspace.ts'
import { onePage } from '../each-page.ts'
import { type PageOptions, type RankerOptions, rankerOf, withPageOptions, withRankerOptions } from '../options.ts'

interface Options extends PageOptions, RankerOptions {
  device: string
  show?: Role[]
  forms?: boolean
  pictures: boolean
  workspace?: string
  out?: string
}

function roleList(text: string): Role[] {
  return text.split(/[\s,]+/).map((name) => {
    const role = ROLES.find((each) => each === name.toLowerCase())
    if (!role) throw new InvalidArgumentError(`The roles are ${ROLES.join(', ')}.`)
    return role
  })
}

/** Pictures inside a document hold up its text, so together they get no more than half a part's bytes. */
function embeddable(pictures: Map<number, ScaledPicture>, device: Device): Map<number, ScaledPicture> {
  let left = device.partBytes / 2
  return new Map(
    [...pictures].filter(([, { bytes }]) => {
      left -= (bytes.length * 4) / 3
      return left >= 0
    }),
  )
}

async function run(source: string, options: Options): Promise<void> {
  const device = await deviceNamed(options.device)
  const ranker = await rankerOf(options)
  const workspace = options.workspace ? await Workspace.open(options.workspace) : undefined
  const { segmented, roles, pictures } = await onePage(source, options, async (page, capturer) => {
    const snapshot = await capturer.snapshot({ ...page, unfolded: true })
    const { segmented, roles } = await categorise(snapshot.page, ranker, workspace)
    const wanted = options.pictures ? contentPictures(segmented, roles) : []
    const scaler = new PictureScaler(capturer)
    return {
      segmented,
      roles,
      pictures: await scalePictures(snapshot.page, wanted, frozenPictures(snapshot), scaler, device),
    }
  })
  const shown: Role[] = [...(options.show ?? SHOWN_BY_DEFAULT), ...(options.forms ? (['form'] as const) : [])]

  if (!options.out) {
    const asData = ({ type, bytes }: ScaledPicture): string =>
      `data:${type};base64,${Buffer.from(bytes).toString('base64')}`
    const reduced = reducePage(segmented, roles, {
      shown,
      pictures: placePictures(embeddable(pictures, device), asData),
    })
    return printLine(withoutControls(wholeDocument(reduced, device)))
  }
  const fileOf = (part: string): string => `${part === FIRST_PART ? 'index' : part}.html`
  const parts = documentParts(
    reducePage(segmented, roles, { shown, pictures: placePictures(pictures) }),
    device,
    fileOf,
  )
  const files: Files = new Map(Array.from(parts, ([part, html]) => [fileOf(part), html]))
  for (const { name, bytes } of pictures.values()) files.set(name, bytes)
  await writeExport(options.out, await readExportRecord(options.out, 'reduced page'), [], files)
  console.error(
    `Wrote ${count(parts.size, 'part')} and ${count(pictures.size, 'picture')}. Open ${join(options.out, fileOf(FIRST_PART))}`,
  )
}

export function register(program: Command): void {
  withRankerOptions(withPageOptions(program.command('handheld')))
    .description('cut a page down for a handheld, and print it as small, script-free HTML')
    .argument('<page>', 'an address or a saved page')
    .option('--device <id>', `${DEVICES.map(({ id }) => id).join(', ')}, or one of your own`, DEVICES[0].id)
    .option(
      '--show <roles>',
      `what to show, of ${ROLES.join(',')}; the rest is folded away (default: ${SHOWN_BY_DEFAULT})`,
      roleList,
    )
    .option('--forms', 'show the forms too')
    .option('--no-pictures', 'give descriptions instead of pictures')
    .option('--workspace <folder>', 'let its labels for the same address override the predictions')
    .option('--out <folder>', "write linked parts, each within the device's byte budget, instead of one document")
    .action(run)
}
