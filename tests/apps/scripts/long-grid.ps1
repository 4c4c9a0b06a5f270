# A button and a drop-down list beside a Windows Forms grid, which exposes every row.
param([int]$Rows = 3000)
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Readings'; Width = 500; Height = 400 }
$grid = [Windows.Forms.DataGridView]@{ Name = 'Grid'; Dock = 'Fill'; AllowUserToAddRows = $false }
'Sensor', 'Level' | ForEach-Object { [void]$grid.Columns.Add($_, $_) }
1..$Rows | ForEach-Object { [void]$grid.Rows.Add("s$_", "$($_ * 2)") }
$scale = [Windows.Forms.ComboBox]@{ Name = 'Scale'; Dock = 'Top'; DropDownStyle = 'DropDownList' }; $scale.Items.AddRange(@('linear', 'log'))
$scale.add_SelectedIndexChanged({ Log "scale $($scale.Text)" })
$upload = [Windows.Forms.Button]@{ Name = 'Upload'; Text = 'Upload'; Dock = 'Top' }; $upload.add_Click({ Log 'upload' })
$f.Controls.AddRange(@($grid, $scale, $upload))
Show-Form $f
