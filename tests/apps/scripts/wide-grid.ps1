# A virtualized grid of 500 rows by 30 columns in a small window.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$t = [Data.DataTable]::new(); 1..30 | ForEach-Object { [void]$t.Columns.Add("C$_") }
foreach ($r in 1..500) { [void]$t.Rows.Add([object[]]@(foreach ($c in 1..30) { "r${r}c$c" })) }
$grid = [Windows.Controls.DataGrid]@{ Name = 'Grid'; CanUserAddRows = $false; EnableColumnVirtualization = $true; ColumnWidth = [Windows.Controls.DataGridLength]::new(70); ItemsSource = $t.DefaultView }
$w = [Windows.Window]@{ Title = 'Ledger'; Width = 400; Height = 220; Content = $grid }
Show-WpfWindow $w
