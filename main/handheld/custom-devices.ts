import { join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../engine/errors.ts'
import { DEVICES, type Device, deviceSchema } from '../../engine/handheld/devices.ts'
import { writeDurably } from '../disk/durable.ts'
import { readVersioned } from '../disk/versioned.ts'
import { userFolder } from '../paths.ts'

const VERSION = 1
const fileSchema = z.object({ version: z.literal(VERSION), devices: z.array(deviceSchema) })

const pathOfFile = (): string => join(userFolder(), 'devices.json')

async function customDevices(): Promise<Device[]> {
  return (await readVersioned(pathOfFile(), VERSION, fileSchema))?.devices ?? []
}

/** Ours, and then the user's own. */
export async function allDevices(): Promise<Device[]> {
  return [...DEVICES, ...(await customDevices())]
}

export async function deviceNamed(id: string): Promise<Device> {
  const devices = await allDevices()
  const device = devices.find((known) => known.id === id.trim().toLowerCase())
  if (device) return device
  throw new UserError(`There is no device “${id}”. The devices are ${devices.map((known) => known.id).join(', ')}.`)
}

/** Replaces the user's device of this id, or without `device` removes it. */
export async function setCustomDevice(id: string, device?: Device): Promise<void> {
  if (DEVICES.some((known) => known.id === id)) throw new UserError('A built-in device has that name. Choose another.')
  const checked = deviceSchema.optional().safeParse(device)
  if (checked.error) throw new UserError(checked.error.issues[0].message)
  const devices = (await customDevices()).filter((known) => known.id !== id).concat(checked.data ?? [])
  await writeDurably(pathOfFile(), `${JSON.stringify({ version: VERSION, devices }, null, 2)}\n`)
}
