# Every standard Windows Forms control, with bindings, validation, popups and dialogs.
. "$PSScriptRoot\common.ps1"
Use-Forms
$form = [Windows.Forms.Form]@{ Name = 'Gallery'; Text = 'Forms gallery'; StartPosition = 'Manual'; Left = 40; Top = 40; Width = 900; Height = 700 }
Add-Control $form TabControl @{ Name = 'Pages'; Dock = 'Fill' }
$Pages.TabPages.Add('Fields')
$Pages.TabPages.Add('Items')
foreach ($page in $Pages.TabPages) { Add-Control $page FlowLayoutPanel @{ Dock = 'Fill'; FlowDirection = 'TopDown' } }
$fields, $items = $Pages.TabPages | ForEach-Object { $_.Controls[0] }

function Add-Field([string]$label, [string]$type, [hashtable]$properties) {
    Add-Control $fields Label @{ Text = $label; AutoSize = $true }
    Add-Control $fields $type ($properties + @{ Width = 200 })
}
Add-Field '&Customer:' TextBox @{ Name = 'Who' }
Add-Field Quantity TextBox @{ Name = 'Count' }
Add-Field Secret TextBox @{ Name = 'Secret'; UseSystemPasswordChar = $true }
Add-Field Serial TextBox @{ Name = 'Serial'; Text = 'A-1234'; ReadOnly = $true }
Add-Field Notes TextBox @{ Name = 'Notes'; Multiline = $true; Height = 40 }
Add-Field Letter RichTextBox @{ Name = 'Letter'; Height = 40 }
Add-Field Postcode MaskedTextBox @{ Name = 'Code'; Mask = '00000' }
Add-Field Copies NumericUpDown @{ Name = 'Number'; Maximum = 50 }
Add-Field Season DomainUpDown @{ Name = 'Quarter' }
Add-Field Due DateTimePicker @{ Name = 'Due'; Format = 'Short'; Value = [datetime]'2024-03-05' }
Add-Field Volume TrackBar @{ Name = 'Volume'; Maximum = 100; Value = 10 }
Add-Field Progress ProgressBar @{ Name = 'Progress'; Value = 40 }
Add-Field Colour ComboBox @{ Name = 'Colour'; DropDownStyle = 'DropDownList' }
Add-Field City ComboBox @{ Name = 'City' }
Add-Control $fields CheckBox @{ Name = 'Gift'; Text = 'Gift wrap' }
Add-Control $fields CheckBox @{ Name = 'Partial'; Text = 'Partial'; ThreeState = $true }
Add-Control $fields GroupBox @{ Name = 'Sizes'; Text = 'Size'; Height = 70 }
Add-Control $Sizes RadioButton @{ Name = 'Small'; Text = 'Small'; Top = 15; Left = 5; Checked = $true }
Add-Control $Sizes RadioButton @{ Name = 'Large'; Text = 'Large'; Top = 40; Left = 5 }
Add-Control $fields LinkLabel @{ Name = 'Terms'; Text = 'Read the terms' }
Add-Control $fields MonthCalendar @{ Name = 'Month'; SelectionStart = [datetime]'2024-03-05' }
Add-Control $fields PictureBox @{ Name = 'Logo'; AccessibleName = 'Logo'; Height = 10 }
Add-Control $fields HScrollBar @{ Name = 'Offset' }
Add-Control $fields Label @{ Text = 'Save' }
Add-Control $fields Button @{ Name = 'SaveAs'; Text = 'Save As...' }
'Submit', 'Delete', 'Settings', 'Twin window' | ForEach-Object { Add-Control $fields Button @{ Name = $_ -replace ' '; Text = $_ } }
Add-Control $fields Button @{ Name = 'Rename'; Text = 'Start' }
Add-Control $fields Button @{ Name = 'Ghost'; Text = 'Ghost'; Visible = $false }
Add-Control $fields Button @{ Name = 'Locked'; Text = 'Locked'; Enabled = $false }
Add-Control $fields Panel @{ Name = 'Pane'; AutoScroll = $true; Height = 60 }
Add-Control $Pane Button @{ Name = 'Near'; Text = 'Near' }
Add-Control $Pane Button @{ Name = 'Far'; Text = 'Far'; Top = 70 }
Add-Control $fields Button @{ Name = 'Decoy'; Text = 'Decoy'; Height = 50; Margin = 0 }

Add-Control $items ListBox @{ Name = 'Orders'; Width = 200; Height = 150 }
Add-Control $items CheckedListBox @{ Name = 'Extras'; Width = 200 }
Add-Control $items TreeView @{ Name = 'Places'; Width = 200; Height = 130 }
Add-Control $items ListView @{ Name = 'Files'; View = 'Details'; Width = 260; CheckBoxes = $true }
Add-Control $items DataGridView @{ Name = 'Stock'; Width = 400; AllowUserToAddRows = $false }

Add-Control $form ToolStrip @{ Name = 'Tools' }
Add-Control $form MenuStrip @{ Name = 'Bar' }
Add-Control $form StatusStrip @{ Name = 'Footer' }
[void]$Footer.Items.Add('Ready')
$file = $Bar.Items.Add('&File')
$export = $file.DropDownItems.Add('&Export...')
$recent = $file.DropDownItems.Add('&Recent')
[void]$recent.DropDownItems.Add('none')
$file.DropDownItems.Add('Print').Enabled = $false
$wrap = $Bar.Items.Add('&View').DropDownItems.Add('&Word wrap')
$wrap.CheckOnClick = $true
$reload = $Tools.Items.Add('Reload')
$bold = $Tools.Items.Add('Bold')
$bold.CheckOnClick = $true
$Orders.ContextMenuStrip = [Windows.Forms.ContextMenuStrip]::new()
$archive = $Orders.ContextMenuStrip.Items.Add('Archive')
$Orders.ContextMenuStrip.Items.Add('Move to').DropDownItems.Add('Cellar').add_Click({ Log 'click Cellar' })

$Quarter.Items.AddRange(@('Spring', 'Summer'))
$Colour.Items.AddRange(@('Red', 'Green', 'Blue'))
$Colour.SelectedIndex = 0
$City.Items.AddRange(@('Oslo', 'Paris', 'Rome'))
$Orders.Items.AddRange(@(100..1 | ForEach-Object { "Order $_" }))
$Extras.Items.AddRange(@('Ribbon', 'Card'))
$europe = $Places.Nodes.Add('Europe')
'France', 'Norway', 'Spain' | ForEach-Object { [void]$europe.Nodes.Add($_) }
[void]$europe.Nodes[1].Nodes.Add('Bergen')
$europe.Expand()
'File', 'Bytes' | ForEach-Object { [void]$Files.Columns.Add($_, 100) }
'alpha.txt', 'beta.txt' | ForEach-Object { [void]$Files.Items.Add($_).SubItems.Add("$($_.Length)") }
$stockTable = New-Table Part, Units:int, Active:bool
[void]$stockTable.Rows.Add('Bolt', 711, $true)
[void]$stockTable.Rows.Add('Washer', 822, $false)
$stockTable.AcceptChanges()
$Stock.DataSource = $stockTable

$table = New-Table Customer, Quantity:int, Notes, Gift:bool, City, Copies:decimal
[void]$table.Rows.Add('', 1, '', $false, '', 0)
$data = $table.DefaultView[0]
foreach ($binding in 'Who Text Customer', 'Count Text Quantity', 'Notes Text Notes', 'Gift Checked Gift', 'City Text City',
    'Number Value Copies') {
    $name, $property, $column = -split $binding
    [void](Get-Variable $name -ValueOnly).DataBindings.Add($property, $table.DefaultView, $column, $true)
}

foreach ($control in $Gift, $Partial, $Small, $Large, $SaveAs, $Submit, $Ghost, $Far, $Decoy) {
    $control.add_Click({ Log "click $($this.Name)" })
}
foreach ($item in $export, $wrap, $reload, $bold, $archive) { $item.add_Click({ Log "click $($this.Text -replace '[&.]')" }) }
foreach ($control in $Colour, $City, $Orders, $Pages) {
    $control.add_SelectedIndexChanged({ Log "selected $($this.Name) $($this.SelectedIndex)" })
}
foreach ($control in $Colour, $City) { $control.add_SelectionChangeCommitted({ Log "committed $($this.Name) $($this.SelectedIndex)" }) }
$Files.add_ItemSelectionChanged({ if ($_.IsSelected) { Log "selected Files $($_.ItemIndex)" } })
$Places.add_AfterSelect({ Log "selected Places $($_.Node.Text)" })
$Stock.add_CellValueChanged({ Log "changed Stock $($_.RowIndex) $($_.ColumnIndex)" })
$Stock.add_DataError({ Log 'rejected Stock' })
$Volume.add_Scroll({ Log "slid Volume $($this.Value)" })
$Due.add_ValueChanged({ Log "date Due $($this.Value.ToString('yyyy-MM-dd'))" })
$Terms.add_LinkClicked({ Log 'click Terms' })
$Rename.add_Click({ $this.Text = 'Stop' })
$Delete.add_Click({ Log "answer $([Windows.Forms.MessageBox]::Show($form, 'Delete this order?', 'Confirm', 'YesNo'))" })
$recent.add_DropDownOpening({
    $recent.DropDownItems.Clear()
    $recent.DropDownItems.Add('report.txt').add_Click({ Log 'click report.txt' })
})
$Settings.add_Click({
    $dialog = [Windows.Forms.Form]@{ Text = 'Settings'; Height = 160; StartPosition = 'CenterParent' }
    Add-Control $dialog Label @{ Text = 'Server' }
    Add-Control $dialog TextBox @{ Name = 'Server'; Top = 25 }
    Add-Control $dialog Button @{ Text = 'OK'; DialogResult = 'OK'; Top = 55 }
    Add-Control $dialog Button @{ Text = 'Cancel'; DialogResult = 'Cancel'; Top = 85 }
    Log "settings $($dialog.ShowDialog($form) -eq 'OK') $($Server.Text)"
})
$Twinwindow.add_Click({
    $script:twin = [Windows.Forms.Form]@{ Text = 'Forms twin'; StartPosition = 'Manual'; Left = 1000; Top = 40 }
    Add-Control $twin Button @{ Text = 'Submit' }
    $twin.Controls[0].add_Click({ Log 'click twin Submit' })
    $twin.Show()
})
Show-Form $form
