# Two combo boxes; choosing an item enables Next.
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Sizes' }
$next = [Windows.Forms.Button]@{ Name = 'Next'; Text = 'Next'; Top = 80; Enabled = $false }
$next.add_Click({ Log 'next' })
foreach ($c in @{ Name = 'Fixed'; DropDownStyle = 'DropDownList' }, @{ Name = 'Editable'; Top = 40 }) {
    $box = [Windows.Forms.ComboBox]$c; $box.Items.AddRange(@('small', 'medium', 'large'))
    $box.add_SelectedIndexChanged({ Log "changed $($this.Name) $($this.SelectedIndex)"; $next.Enabled = $true })
    $box.add_SelectionChangeCommitted({ Log "committed $($this.Name) $($this.SelectedIndex)" })
    $box.add_TextChanged({ Log "text $($this.Name) $($this.Text)" })
    $f.Controls.Add($box)
}
$f.Controls.Add($next)
Show-Form $f
