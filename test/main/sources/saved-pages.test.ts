import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { binaryPlist, mhtml, readAll, resourceText, webResource, writeUnder } from '../../support/archives.ts'
import { scratchFolder } from '../../support/workspaces.ts'

const read = async (name, content, options?) => (await readAll(writeUnder(scratchFolder(), name, content), options))[0]
const latin1 = (text) => Buffer.from(text, 'latin1')

describe('HTML', () => {
  it.each([
    ['UTF-8 without a declaration', '<p>Fähre 渡船', 'Fähre 渡船'],
    ['a declared code page', latin1('<meta charset=windows-1251><p>\xcf\xe0\xf0\xee\xec'), 'Паром'],
    ['a late declaration', latin1(`<!--${' '.repeat(3000)}--><meta charset=latin1><p>F\xe4hre`), 'Fähre'],
    ['UTF-16', Buffer.from('\ufeff<p>渡船', 'utf16le'), '渡船'],
    ['gzip', gzipSync('<p>Fähre'), 'Fähre'],
  ])('reads %s', async (_, content, text) => {
    expect((await read('page.html', content)).saved.html).toContain(`<p>${text}`)
  })

  it('takes its address from the file, else from --url, else from its canonical link', async () => {
    const canonical = '<link href="https://c.example/?a=1&amp;b" rel=canonical><p>x'
    const urlOf = async (html, url?) => (await read('page.html', html, { url })).saved.url
    expect(await urlOf('<!-- saved from url=(0018)https://a.example/ --><p>x', 'b.example')).toBe('https://a.example/')
    expect(await urlOf('<html><!--\n Page saved with SingleFile \n url: https://s.example/x \n-->')).toBe(
      'https://s.example/x',
    )
    expect(await urlOf(canonical, 'b.example')).toBe('https://b.example/')
    expect(await urlOf(canonical)).toBe('https://c.example/?a=1&b')
    expect(await urlOf('<p>x')).toBe('')
  })

  it('reads the files in its folder, and none outside it', async () => {
    const root = scratchFolder()
    const secret = writeUnder(root, 'secret.css', 'secret')
    const folder = join(root, 'saved')
    writeUnder(folder, 'A page_files/ä (1).css', 'mine')
    writeUnder(folder, 'A page_files/css', 'no extension')
    writeUnder(folder, 'notes.txt', 'secret')
    writeUnder(folder, '.hidden/a.css', 'secret')
    symlinkSync(secret, join(folder, 'link.css'))
    symlinkSync(root, join(folder, 'up'))
    const [page] = await readAll(writeUnder(folder, 'A page.html', '<p>x'))
    expect(await resourceText(page, './A page_files/ä (1).css?v=2')).toBe('mine')
    expect(await resourceText(page, 'A page_files/css')).toBe('no extension')
    const outside = ['../secret.css', '..%2fsecret.css', '..%5csecret.css', secret, `file://${secret}`, 'link.css']
    for (const reference of [
      ...outside,
      'up/secret.css',
      'notes.txt',
      'A page_files/..%2fnotes.txt',
      '.hidden/a.css',
      '%00.css',
    ]) {
      expect(await resourceText(page, reference), reference).toBeUndefined()
    }
  })
})

describe('MHTML', () => {
  const file = mhtml([
    {
      type: 'text/html; charset="iso-8859-1"',
      location: 'https://me:pw@a.example/news/',
      body: latin1('<p>F\xe4hre</p>'),
    },
    { type: 'text/css', location: 'index_files/a.css', body: 'p { color: red }', base64: true },
    { type: 'text/css', location: '=?utf-8?Q?https://a.example/=C3?=\r\n =?utf-8?Q?=A4.css?=', body: 'umlaut' },
    { type: 'text/html', id: 'frame-1@mhtml', location: 'https://b.example/', body: '<p>frame' },
  ])

  it.each([
    ['CRLF', file],
    ['LF', file.replaceAll('\r\n', '\n')],
    ['a byte order mark', `\ufeff${file}`],
    ['gzip', gzipSync(file)],
  ])('reads a file with %s, whatever its name', async (_, content) => {
    const page = await read('page.bin', content)
    expect(page.saved).toMatchObject({ url: 'https://a.example/news/', html: '<p>Fähre</p>' })
    expect(await resourceText(page, 'index_files/a.css#x')).toBe('p { color: red }')
    expect(await resourceText(page, '/ä.css')).toBe('umlaut')
    expect(await page.saved.resource('cid:frame-1@mhtml')).toMatchObject({ url: 'https://b.example/' })
  })

  it('finds the files of a page that was saved from disk, and leaves its text alone', async () => {
    const body = '<link href="file:///C:/A/a.css"><p>Open (file:///tmp/x) or x=file:///y'
    const page = await read(
      'word.mht',
      mhtml([
        { type: 'text/html', location: 'file:///C:/A/page.htm', body },
        { type: 'text/css', location: 'file:///C:/A/a.css', body: 'styles' },
      ]),
    )
    expect(page.saved.url).toBe('')
    expect(page.saved.html).toContain('<p>Open (file:///tmp/x) or x=file:///y')
    expect(await resourceText(page, 'a.css')).toBe('styles')
    expect(await resourceText(page, /href="(.*?)"/.exec(page.saved.html)[1])).toBe('styles')
  })

  it('says so if the file ends within the page', async () => {
    expect((await read('page.mhtml', file.slice(0, file.indexOf('hre')))).error).toMatch(/cut short/)
  })
})

it('reads a webarchive with its frames', async () => {
  const page = await read(
    'page.webarchive',
    binaryPlist({
      WebMainResource: webResource('https://a.example/', 'text/html', latin1('<p>F\xe4hre'), {
        WebResourceTextEncodingName: 'ISO-8859-1',
      }),
      WebSubresources: [webResource('https://a.example/a.css', 'text/css', 'styles')],
      WebSubframeArchives: [{ WebMainResource: webResource('https://b.example/', 'text/html', 'frame') }],
    }),
  )
  expect(page.saved).toMatchObject({ url: 'https://a.example/', html: '<p>Fähre' })
  expect([await resourceText(page, 'a.css'), await resourceText(page, 'https://b.example/')]).toEqual([
    'styles',
    'frame',
  ])
})

it('reads the pages of a folder in order, without their resource folders and other files', async () => {
  const folder = scratchFolder()
  for (const name of [
    '10.html',
    '2.html',
    '2_files/frame.html',
    '2-Dateien/ad.html',
    'deep/3f9a',
    '.git/a.html',
    '._2.html',
    'a.json',
    'a.svg',
  ]) {
    writeUnder(folder, name, '<html><p>x')
  }
  writeUnder(folder, 'empty.html', '')
  writeUnder(folder, 'LICENSE', 'Some words')
  symlinkSync(folder, join(folder, 'loop'))
  expect((await readAll(folder)).map(({ source, error }) => [source, error])).toEqual([
    [join(folder, '2.html'), undefined],
    [join(folder, '10.html'), undefined],
    [join(folder, 'deep', '3f9a'), undefined],
    [join(folder, 'empty.html'), 'The file is empty.'],
  ])
})

it.each([
  ['blank.html', ' \r\n', /is empty/],
  ['words.html', 'Only words', /not a web page/],
  ['paper.html', '%PDF-1.7 <p>', /not a web page/],
  ['picture.png', latin1('\x89PNG\r\n\x1a\n\0\0'), /not a web page/],
  ['drawing.svg', '<svg xmlns="x"><title>A</title></svg>', /not a web page/],
  ['notes.txt', 'Some notes\nof mine\n', /not a web page/],
  ['data.json', '{"html": "<html>"}', /not a web page/],
  ['half.html.gz', gzipSync('<p>x'.repeat(99)).subarray(0, 22), /cut short/],
])('names what is wrong with %s', async (name, content, message) => {
  expect((await read(name, content)).error).toMatch(message)
})

it('goes on after an argument that cannot be read', async () => {
  expect(await readAll(['missing.html', 'ftp://a.example/', scratchFolder(), 'https://a.example'])).toMatchObject([
    { source: 'missing.html', error: 'There is no such file or folder.' },
    { error: 'This is not a valid http or https address.' },
    { error: 'This folder holds no saved pages.' },
    { source: 'https://a.example', address: 'https://a.example/' },
  ])
})
