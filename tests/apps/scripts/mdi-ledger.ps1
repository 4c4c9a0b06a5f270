# Two MDI children, of which the second covers the first. It adds all its labels before its fields.
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Ledger'; Width = 700; Height = 560; IsMdiContainer = $true }
$data = New-Table Town, Count, Rating:int, Paid:bool, Colour, Size
[void]$data.Rows.Add('Oslo', '1', 1, $false, 'Red', 'Narrow')
Add-Control $f ToolStrip @{ Name = 'Strip' }
$Strip.Items.Add('Store').add_Click({ Log "store $($data.DefaultView[0].Row.ItemArray -join ',')" })

$supplier = [Windows.Forms.Form]@{ Text = 'Supplier'; MdiParent = $f; StartPosition = 'Manual'; Left = 300; Height = 150 }
Add-Control $supplier Button @{ Name = 'Approve'; Text = 'Approve' }
Add-Control $supplier CheckBox @{ Name = 'Preferred'; Text = 'Preferred'; Top = 40 }
$Approve.add_Click({ Log "approve in $($f.ActiveMdiChild.Text)" })
$Preferred.add_Click({ Log "preferred in $($f.ActiveMdiChild.Text)" })

$invoice = [Windows.Forms.Form]@{ Text = 'Invoice'; MdiParent = $f; StartPosition = 'Manual'; Width = 650; Height = 440 }
Add-Control $invoice Label @{ Text = 'Town:'; Width = 70 }
Add-Control $invoice Label @{ Text = 'Count:'; Width = 70; Top = 50 }
Add-Control $invoice TextBox @{ Name = 'First'; Left = 80 }
Add-Control $invoice TextBox @{ Name = 'Second'; Left = 80; Top = 50 }
Add-Control $invoice TrackBar @{ Name = 'Rating'; Top = 100; Minimum = 1; Maximum = 5 }
Add-Control $invoice CheckBox @{ Name = 'Paid'; Text = 'Paid'; Top = 160 }
Add-Control $invoice ComboBox @{ Name = 'Colour'; Top = 200; DropDownStyle = 'DropDownList' }
Add-Control $invoice TextBox @{ Name = 'Slow'; Top = 240 }
Add-Control $invoice ListBox @{ Name = 'Sizes'; Top = 280 }
$Sizes.Items.AddRange(@('Narrow', 'Wide'))
$Colour.Items.AddRange(@('Red', 'Green'))
[void]$First.DataBindings.Add('Text', $data, 'Town')
[void]$Second.DataBindings.Add('Text', $data, 'Count')
[void]$Rating.DataBindings.Add('Value', $data, 'Rating')
[void]$Paid.DataBindings.Add('Checked', $data, 'Paid')
[void]$Colour.DataBindings.Add('SelectedItem', $data, 'Colour')
[void]$Sizes.DataBindings.Add('SelectedItem', $data, 'Size')
$Slow.add_KeyPress({ if ($_.KeyChar -eq '!') { Log 'last key' } else { [Threading.Thread]::Sleep(50) } })

$f.add_Load({ $supplier.Show(); $invoice.Show() })
Show-Form $f
