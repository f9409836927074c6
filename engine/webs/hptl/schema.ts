import { escapeXml } from '../../xml.ts'
import { HOLDINGS } from '../hpt.ts'
import { type AttributeRule, GRAMMAR, REGION_NAMES, type ValueType } from './grammar.ts'

const restriction = (base: string, facets: string): string =>
  `<xs:restriction base="xs:${base}">${facets}</xs:restriction>`

const TYPES: Record<ValueType, string> = {
  string: restriction('string', ''),
  count: restriction('unsignedInt', ''),
  seconds: restriction('decimal', '<xs:minInclusive value="0"/><xs:maxInclusive value="1000000000"/>'),
  fraction: restriction('decimal', '<xs:minInclusive value="0"/><xs:maxInclusive value="1"/>'),
  boolean: restriction('boolean', ''),
  address: restriction('token', '<xs:pattern value="[0-9]{1,10}\\.[0-9]{1,10}"/>'),
  ids: '<xs:list itemType="count"/>',
  words: '<xs:list itemType="xs:token"/>',
  holding: restriction('token', HOLDINGS.map((value) => `<xs:enumeration value="${value}"/>`).join('')),
  dateTime: restriction('dateTime', ''),
}

const OCCURRENCES: Record<string, string> = { HPT: '', ENTRY: ' maxOccurs="unbounded"' }
const ROOTS = ['HPT', 'WEB']

const typeOf = (name: string): string => (REGION_NAMES.includes(name) ? 'Region' : name)
const annotation = (help: string): string =>
  `<xs:annotation><xs:documentation>${escapeXml(help)}</xs:documentation></xs:annotation>`

function attribute({ name, type, help, required }: AttributeRule): string {
  return `    <xs:attribute name="${name}" type="${type}"${required ? ' use="required"' : ''}>
      ${annotation(help)}
    </xs:attribute>`
}

function complexType(name: string): string {
  const { help, attributes, children } = GRAMMAR[name]
  return [
    `  <xs:complexType name="${typeOf(name)}">`,
    `    ${annotation(typeOf(name) === 'Region' ? 'A region: an HTML element of the same name.' : help)}`,
    `    <xs:choice${OCCURRENCES[name] ?? ' minOccurs="0" maxOccurs="unbounded"'}>`,
    ...children.map((child) => `      <xs:element name="${child}" type="${typeOf(child)}"/>`),
    // An element with an empty content model may not even hold white space, which a formatter would put there.
    ...(children.length ? [] : ['      <xs:element name="NONE" minOccurs="0" maxOccurs="0"/>']),
    '    </xs:choice>',
    ...attributes.map(attribute),
    '  </xs:complexType>',
  ].join('\n')
}

/** The XML Schema of HPTL and of a personal web's index. */
export function hptlSchema(): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">',
    `  ${annotation('The HTML Page Template Language (HPTL), and the index of a personal web.')}`,
    ...ROOTS.map((name) => `  <xs:element name="${name}" type="${name}"/>`),
    ...Object.keys(GRAMMAR)
      .filter((name) => !REGION_NAMES.includes(name, 1))
      .map(complexType),
    ...Object.entries(TYPES).map(([name, body]) => `  <xs:simpleType name="${name}">${body}</xs:simpleType>`),
    '</xs:schema>\n',
  ].join('\n')
}
