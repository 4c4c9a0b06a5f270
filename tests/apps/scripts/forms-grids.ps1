# A Windows Forms grid with a column of buttons, one with a single column, and lists that take several choices or check marks.
. "$PSScriptRoot\common.ps1"
Use-Forms
$form = [Windows.Forms.Form]@{ Text = 'Forms grids'; Width = 420; Height = 400; StartPosition = 'Manual'; Left = 520 }
Add-Control $form DataGridView @{ Name = 'Lines'; Width = 400; Height = 120; AllowUserToAddRows = $false }
[void]$Lines.Columns.Add('Item', 'Item')
[void]$Lines.Columns.Add([Windows.Forms.DataGridViewButtonColumn]@{ HeaderText = 'Act' })
[void]$Lines.Columns.Add([Windows.Forms.DataGridViewTextBoxColumn]@{ HeaderText = 'Qty'; ValueType = [int] })
[void]$Lines.Rows.Add('Bolt', 'Remove')
[void]$Lines.Rows.Add('Nut', 'Restore')
[void]$Lines.Rows.Add('Washer', 'Restore')
$Lines.add_CellContentClick({ Log "pressed $($_.RowIndex),$($_.ColumnIndex)" })

Add-Control $form ListBox @{ Name = 'Tags'; Top = 130; Height = 70; SelectionMode = 'MultiSimple' }
$Tags.Items.AddRange(@('Red', 'Green', 'Blue'))
Add-Control $form ListView @{ Name = 'Sizes'; Top = 130; Left = 150; Height = 70; View = 'List' }
'Small', 'Medium', 'Large' | ForEach-Object { [void]$Sizes.Items.Add($_) }
Add-Control $form DataGridView @{ Name = 'Queue'; Top = 210; Width = 200; Height = 130; SelectionMode = 'FullRowSelect' }
[void]$Queue.Columns.Add('Job', 'Job')
'Cut', 'Drill', 'Paint' | ForEach-Object { [void]$Queue.Rows.Add($_) }
Add-Control $form ListView @{ Name = 'Chores'; Top = 210; Left = 210; Height = 130; View = 'Details'; CheckBoxes = $true }
[void]$Chores.Columns.Add('Chore')
'Sweep', 'Dust', 'Mop' | ForEach-Object { $Chores.Items.Add($_).Checked = $_ -eq 'Dust' }
Show-Form $form
