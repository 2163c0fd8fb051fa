package shop;

import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Pattern;
import java.util.List;

public record OrderRequest(
        long customerId, @NotEmpty List<OrderLine> lines, @Pattern(regexp = "[A-Z]{4}-\\d{2}") String coupon) {}
