import { LEFT_OUT } from '../scheme/categories.ts'
import { answersOf, lookOf, type Scheme } from '../scheme/scheme.ts'
import { escapeXml } from '../xml.ts'

/** Label Studio reads `$name` in a value as a field of the task. An alias is never read so, and is what results hold. */
function naming(name: string): string {
  const value = `value="${escapeXml(name.replaceAll('$', '＄'))}"`
  return name.includes('$') ? `${value} alias="${escapeXml(name)}"` : value
}

/** The labelling interface that shows the tasks of `labelStudioTask`. */
export function labelStudioConfig(scheme: Scheme): string {
  const labels = [...answersOf(scheme), LEFT_OUT].map(
    (name) => `    <Label ${naming(name)} background="${lookOf(scheme, name).colour}"/>`,
  )
  return `<View>
  <HyperTextLabels name="category" toName="page">
${labels.join('\n')}
  </HyperTextLabels>
  <HyperText name="page" value="$html"/>
</View>
`
}
