# A Windows Forms grid with a column of buttons, and lists that take several choices.
. "$PSScriptRoot\common.ps1"
Use-Forms
$form = [Windows.Forms.Form]@{ Text = 'Forms grids'; Width = 420; Height = 300; StartPosition = 'Manual'; Left = 520 }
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
Show-Form $form
